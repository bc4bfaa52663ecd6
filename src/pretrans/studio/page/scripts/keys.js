// The keys that work everywhere, and the dialog that lists all keys.
import { save, undo } from "./actions.js";
import { COMMAND_KEY, byId, h, isComposing, isTyping, selectText } from "./dom.js";
import { view } from "./editor/editor.js";
import { ask } from "./messages.js";
import { showPalette } from "./palette.js";
import { searchPanel } from "./panels/search.js";
import { PANELS, backToList, showPanel } from "./panels/tabs.js";

const LISTED = {
  Anywhere: [
    [`${COMMAND_KEY}S`, "Save every file"],
    [`${COMMAND_KEY}K`, "Go to a file, a name or a command"],
    ["Esc", "Leave the text, for the list"],
  ],
  "Outside text": [
    ["E", "The editor"],
    ["S", "The sentence; then ↓ for its words"],
    ["1 … 5", "Word, Changes, Search, Coverage, Tests"],
    ["/", "Search the corpus"],
    ["U", "Undo the last save, verdict or row"],
    ["?", "This list"],
  ],
  "In the editor": [
    ["Ctrl Space", "Complete a name"],
    [`${COMMAND_KEY}B, F12`, `Go to the definition (or ${COMMAND_KEY}click)`],
    [`${COMMAND_KEY}F`, "Find and replace"],
    [`${COMMAND_KEY}/`, "Comment out"],
    [`${COMMAND_KEY}Z`, "Undo typing"],
    ["F8", "The next problem"],
  ],
  "In a list": [
    ["↑ ↓, J K", "Move, and show the sentence"],
    ["→ ←", "List the places of a change, or fold them"],
    ["A, R", "Accept or reject"],
    ["W, F", "Keep the word untranslated; find it"],
    ["Enter", "Open the rule, or translate the word"],
  ],
};

export function showKeys() {
  const sections = Object.entries(LISTED).map(([title, keys]) =>
    h(
      "section",
      h("h3", title),
      h(
        "dl",
        keys.map(([key, text]) => [h("dt", h("kbd", key)), h("dd", text)]),
      ),
    ),
  );
  ask("Keys", h("div.keys", sections), "Close");
}

const WITH_COMMAND = { s: save, k: showPalette };
const OUTSIDE_TEXT = {
  e: () => view.focus(),
  s: () => selectText(byId("sentence")),
  u: undo,
  "?": showKeys,
  "/": () => {
    showPanel({ name: searchPanel.name });
    searchPanel.focusPattern();
  },
  ...Object.fromEntries(PANELS.map(({ name }, index) => [index + 1, () => showPanel({ name })])),
};

function actionFor(event) {
  const key = event.key?.toLowerCase();
  if (event.defaultPrevented || event.altKey || isComposing(event)) return null;
  if (event.ctrlKey || event.metaKey)
    return key === "z" && !isTyping(event) ? undo : WITH_COMMAND[key];
  if (key === "escape" && !event.target.closest("dialog")) {
    return event.target.id === "pattern" ? searchPanel.focusList : backToList;
  }
  return !isTyping(event) && OUTSIDE_TEXT[key];
}

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
