// "Go to": any file, definition or command, by typing part of its name.
import { save, undo } from "./actions.js";
import { call } from "./api.js";
import { chooseCorpus, download } from "./corpus.js";
import { h, isComposing, onText } from "./dom.js";
import { goBack } from "./editor/editor.js";
import { discard, newFile, override } from "./editor/frame.js";
import { List } from "./list.js";
import { modal, report } from "./messages.js";
import { addSentence } from "./panels/tests.js";
import { emit } from "./store.js";
import { switchTheme } from "./theme.js";

const MAX_SHOWN = 60;
const COMMANDS = {
  Save: save,
  "Undo the last action": undo,
  "Go back to where I jumped from": goBack,
  "Override the rule at the cursor": override,
  "Discard the unsaved edit of this file": discard,
  "New file": newFile,
  "Add this sentence to the tests": addSentence,
  "Choose a corpus": chooseCorpus,
  "Download the pretranslated corpus": download,
  "Switch between light and dark": switchTheme,
};

export function showPalette() {
  if (document.querySelector("dialog")) return;
  let targets = Object.entries(COMMANDS).map(([name, run]) => ({ name, kind: "command", run }));
  const input = h("input", {
    "aria-label": "Go to",
    placeholder: "A file, rule, class, pattern, list or command",
  });
  const list = new List("Results", {});
  const dialog = modal("dialog.palette", "Go to", input, list.element);

  function go(target) {
    dialog.close();
    if (target.run) target.run();
    else emit("open", target.place);
  }

  function draw() {
    const wanted = input.value.trim().toLowerCase();
    const rank = ({ name }) =>
      name.toLowerCase() === wanted ? 0 : name.toLowerCase().startsWith(wanted) ? 1 : 2;
    const found = targets.filter(({ name }) => name.toLowerCase().includes(wanted));
    const items = found
      .sort((a, b) => rank(a) - rank(b))
      .slice(0, MAX_SHOWN)
      .map((target) => {
        const { name, kind, place } = target;
        const content = h(
          "div.line",
          { onclick: () => go(target) },
          h("span.clip", name),
          h("span.tag.muted", kind),
          h("span.grow"),
          place?.line && h("span.muted", place.label),
        );
        return { key: target, value: target, content };
      });
    list.key = null;
    list.draw(items.length ? items : [h("p.item.muted", "Nothing has that name.")]);
    list.move(1);
  }

  const loaded = call("names").then(({ names }) => {
    const own = names.filter((name) => name.own);
    targets = [...own, ...targets, ...names.filter((name) => !name.own)];
    draw();
  }, report);
  onText(input, draw);
  input.addEventListener("keydown", (event) => {
    if (isComposing(event)) return;
    if (event.key === "Enter") loaded.then(() => list.item && go(list.item.value));
    else if (event.key.match(/^(ArrowUp|ArrowDown|Page)/)) list.press(event);
    if (event.key === "Enter") event.preventDefault();
  });
  draw();
}
