// The editor: one CodeMirror view, and a state with its own history for each open file.
import * as cm from "../../vendor/codemirror.js";
import { byId } from "../dom.js";
import { report } from "../messages.js";
import { emit, on, remember } from "../store.js";
import { completion, hints, jumpToDefinition, offsetAt } from "./assistance.js";
import { colouring } from "./colouring.js";
import { loadDocument, typed } from "./documents.js";

export const view = new cm.EditorView({
  parent: byId("editor"),
  extensions: cm.EditorView.editable.of(false), // until a file is open
});

/** The file in the view. */
export let current = null;

const RULE = /^((replace|extend) +)?(rule|keep|mark|join|split) /;
const fromServer = cm.Annotation.define();
const trail = []; // the places that jumps started from

function ruleHelp(name) {
  const jump = (offset) => jumpToDefinition(name, view.state, offset);
  return [
    cm.EditorView.editorAttributes.of({ class: "rules" }),
    completion(name),
    hints(name),
    cm.closeBrackets(),
    cm.bracketMatching(),
    cm.keymap.of([
      { key: "F12", run: () => jump(view.state.selection.main.head) },
      { key: "Mod-b", run: () => jump(view.state.selection.main.head) },
      { key: "Tab", run: cm.acceptCompletion },
      { key: "Enter", run: continueRule },
      ...cm.closeBracketsKeymap,
      cm.indentWithTab,
    ]),
    cm.EditorView.domEventHandlers({
      mousedown: (event) =>
        (event.ctrlKey || event.metaKey) && jump(view.posAtCoords(event, false)),
    }),
  ];
}

/** What follows the first line of a rule is indented. */
function continueRule() {
  const { empty, head } = view.state.selection.main;
  const line = view.state.doc.lineAt(head);
  if (view.state.readOnly || !empty || head !== line.to || !RULE.test(line.text)) return false;
  view.dispatch(view.state.replaceSelection("\n    "), { scrollIntoView: true });
  return true;
}

function insertTab() {
  if (view.state.readOnly) return false;
  view.dispatch(view.state.replaceSelection("\t"));
  return true;
}

function leave() {
  emit("panel");
  return true;
}

function createState(file) {
  const isRules = /\.rules$/i.test(file.name);
  const isTable = /\.(tsv|csv|txt)$/i.test(file.name);
  return cm.EditorState.create({
    doc: file.text,
    extensions: [
      cm.lintGutter(),
      cm.lineNumbers(),
      cm.history(),
      cm.drawSelection(),
      cm.highlightActiveLine(),
      cm.highlightActiveLineGutter(),
      cm.highlightSpecialChars(),
      cm.highlightSelectionMatches(),
      cm.search({ top: true }),
      cm.indentUnit.of("    "),
      isTable ? [] : cm.EditorView.lineWrapping,
      cm.EditorState.readOnly.of(!file.editable),
      cm.EditorState.tabSize.of(isTable ? 16 : 4),
      cm.EditorView.contentAttributes.of({ "aria-label": file.label, lang: "ja" }),
      colouring(file.name),
      isRules ? ruleHelp(file.name) : cm.keymap.of([{ key: "Tab", run: insertTab }]),
      cm.keymap.of([
        ...cm.searchKeymap,
        ...cm.defaultKeymap,
        ...cm.historyKeymap,
        ...cm.lintKeymap,
        { key: "Escape", run: leave },
      ]),
      cm.EditorView.updateListener.of((update) => {
        if (update.docChanged && !update.transactions.some((t) => t.annotation(fromServer))) {
          typed(file, update.state.doc.toString());
        }
      }),
    ],
  });
}

/** Shows `{file, line, column}`. Without a line, the file is as it was left. */
export async function open({ file: name, line, column }, { focus = true, record = true } = {}) {
  const file = await loadDocument(name);
  if (current && record && line) trail.push({ file: current.name, line: cursorLine() });
  if (file !== current) {
    if (current) Object.assign(current, { state: view.state, scroll: view.scrollSnapshot() });
    current = file;
    view.setState(file.state ?? createState(file));
    if (file.scroll && !line) view.dispatch({ effects: file.scroll });
    if (file.editable) remember("file", name);
  }
  if (line) {
    const anchor = offsetAt(view.state, line, column);
    const effects = cm.EditorView.scrollIntoView(anchor, { y: "center" });
    view.dispatch({ selection: { anchor }, effects });
  }
  if (focus) view.focus();
  emit("opened");
}

export const cursorLine = () => view.state.doc.lineAt(view.state.selection.main.head).number;

/** Returns to where the last jump started. */
export function goBack() {
  if (trail.length) open(trail.pop(), { record: false }).catch(report);
}

/** The smallest change of whole lines from one text to another, so that the cursor stays. */
function difference(before, after) {
  const [old, next] = [before, after].map((text) => text.split(/(?<=\n)/));
  while (old.length && old.at(-1) === next.at(-1)) [old, next].forEach((lines) => lines.pop());
  let same = 0;
  while (same < old.length && old[same] === next[same]) same += 1;
  const from = old.slice(0, same).join("").length;
  return { from, to: old.join("").length, insert: next.slice(same).join("") };
}

// The list of problems grows over the editor's last lines, where the user is often typing.
let height = 0;
new ResizeObserver(([{ contentRect }]) => {
  const lost = height - contentRect.height;
  height = contentRect.height;
  const cursor = view.hasFocus && view.coordsAtPos(view.state.selection.main.head);
  if (!cursor || lost <= 0) return;
  const covered = cursor.bottom - view.scrollDOM.getBoundingClientRect().bottom;
  if (covered > 0 && covered <= lost + view.defaultLineHeight) view.scrollDOM.scrollTop += lost;
}).observe(byId("editor"));

on("open", (place) => open(place).catch(report));

on("text", (file) => {
  const state = file === current ? view.state : file.state;
  if (!state) return;
  const transaction = state.update({
    changes: difference(state.doc.toString(), file.text),
    annotations: [fromServer.of(true), cm.Transaction.addToHistory.of(false)],
  });
  if (file === current) view.dispatch(transaction);
  else Object.assign(file, { state: transaction.state, scroll: null });
});
