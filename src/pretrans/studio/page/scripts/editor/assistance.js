// Completion, hints under the pointer, jumps to definitions, and underlined problems.
import { autocompletion, hoverTooltip, setDiagnostics } from "../../vendor/codemirror.js";
import { call } from "../api.js";
import { h } from "../dom.js";
import { report, toast } from "../messages.js";
import { emit } from "../store.js";
import { sendTyped } from "./documents.js";

// The server counts code points from 1, and the editor counts UTF-16 units from 0.

export function placeAt(state, offset) {
  const line = state.doc.lineAt(offset);
  return { line: line.number, column: [...line.text.slice(0, offset - line.from)].length + 1 };
}

export function offsetAt(state, lineNumber, column = 1) {
  const line = state.doc.line(Math.max(1, Math.min(lineNumber, state.doc.lines)));
  return line.from + [...line.text].slice(0, column - 1).join("").length;
}

async function askAbout(path, name, state, offset) {
  await sendTyped();
  return call(path, { name, ...placeAt(state, offset) });
}

export const completion = (name) =>
  autocompletion({
    icons: false,
    activateOnTypingDelay: 120,
    override: [
      async (context) => {
        const { state, pos, explicit, view } = context;
        if (view?.composing || !(explicit || context.matchBefore(/[\p{L}@=|.-]/u))) return null;
        const { items } = await askAbout("complete", name, state, pos).catch(() => ({ items: [] }));
        if (!items.length) return null;
        const from = offsetAt(state, placeAt(state, pos).line, items[0].column);
        // Once a word is whole, Enter must start a new line.
        if (!explicit && items.some((item) => item.text === state.sliceDoc(from, pos))) return null;
        return { from, options: items.map(({ text, detail }) => ({ label: text, detail })) };
      },
    ],
  });

export const hints = (name) =>
  hoverTooltip(
    async ({ state }, offset) => {
      const { hint } = await askAbout("hover", name, state, offset).catch(() => ({}));
      if (!hint) return null;
      const rows = (hint.table ?? []).map((row) =>
        h(
          "tr",
          row.map((cell) => h("td", cell)),
        ),
      );
      const dom = h(
        "div.hover",
        h("b", hint.title),
        hint.text && h("p", hint.text),
        hint.code && h("pre", hint.code),
        rows.length > 0 && h("table", rows),
      );
      return { pos: offset, above: true, create: () => ({ dom }) };
    },
    { hoverTime: 500, hideOnChange: true },
  );

export function jumpToDefinition(name, state, offset) {
  askAbout("definition", name, state, offset).then(({ place }) => {
    if (place) emit("open", place);
    else toast("Put the cursor on the name of a rule, class, pattern, list, pass or file.");
  }, report);
  return true;
}

export function underline(view, problems) {
  const diagnostics = problems.map(({ line, column, end_column, severity, message }) => ({
    from: offsetAt(view.state, line, column),
    to: offsetAt(view.state, line, Math.max(column, end_column)),
    severity,
    message,
  }));
  view.dispatch(setDiagnostics(view.state, diagnostics));
}
