// The tabs under the sentence. Only the panel on show is kept up to date.
import { byId, h } from "../dom.js";
import { afterPause, on, remember, remembered } from "../store.js";
import { changesPanel } from "./changes.js";
import { coveragePanel } from "./coverage.js";
import { searchPanel } from "./search.js";
import { testsPanel } from "./tests.js";
import { wordPanel } from "./word.js";

export const PANELS = [wordPanel, changesPanel, searchPanel, coveragePanel, testsPanel];

const PAUSE = 500; // ms

let current = null;

export function showPanel({ name = current.name, focus = true } = {}) {
  current = PANELS.find((panel) => panel.name === name) ?? changesPanel;
  for (const panel of PANELS) {
    panel.element.hidden = panel !== current;
    panel.tab.ariaSelected = panel === current;
  }
  if (current !== wordPanel) remember("panel", current.name);
  const updated = current.update();
  if (focus) current.focus();
  return updated;
}

/** From a word, goes back to the list that the user was working down. */
export const backToList = () => showPanel({ name: remembered("panel") ?? changesPanel.name });

PANELS.forEach((panel, index) => {
  const { name, title, element } = panel;
  const attributes = { role: "tab", title: `Key ${index + 1}`, "aria-controls": `${name}-panel` };
  panel.tab = h("button.tab", { ...attributes, onclick: () => showPanel({ name }) }, title);
  Object.assign(element, { id: `${name}-panel`, role: "tabpanel", tabIndex: -1, hidden: true });
  byId("panel-tabs").append(panel.tab);
  byId("panels").append(element);
});

on("panel", showPanel);
// The sentence goes first. Work that cannot be dropped once it has started waits for a pause.
on("followed", () => current?.isSlow || current?.update());
afterPause(() => current?.isSlow && current.update(), PAUSE);
