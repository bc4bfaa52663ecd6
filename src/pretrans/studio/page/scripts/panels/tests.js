// The pack's tests: the examples in its rules, and its golden files.
import { act } from "../actions.js";
import { call, oneAtATime } from "../api.js";
import { fill, h, number, whenChanged } from "../dom.js";
import { List } from "../list.js";
import { report } from "../messages.js";
import { afterPause, emit, on, placeLink, store } from "../store.js";
import { empty, hints, keyButton, sourceText } from "./parts.js";
import { currentSentence } from "./sentence.js";

const PAUSE = 4000; // ms after an edit, before the tests run for the mark on their tab
const COLOURS = {
  passed: "good",
  failed: "bad",
  new: "caution",
  todo: "muted",
  overridden: "muted",
};
const MEANINGS = {
  new: "A golden sentence with no output yet",
  todo: "Marked as a known fault",
  overridden: "An example of the base pack, which your pack changes",
};

const badge = h("span.tag", { hidden: true });
const summary = h("div.summary.grow", { id: "tests-summary" });

function accept(test) {
  if (!test.acceptable) return;
  act("accept", { name: test.place.file, sentence: test.sentence }).catch(report);
}

export const addSentence = () =>
  act("golden", { sentence: currentSentence(), level: store.level }).catch(report);

const list = new List("Tests", {
  chosen: (test) => emit("sentence", { text: test.sentence }),
  keys: { a: accept, Enter: (test) => test.place.file && emit("open", test.place) },
});

const statusTag = (status, text) =>
  h(`span.tag.${COLOURS[status]}`, { title: MEANINGS[status] }, text);

function difference({ levels, parts }) {
  const words = parts.map(([kind, text]) => [
    h({ same: "span", expected: "del", actual: "ins" }[kind], text),
    " ",
  ]);
  const title = "Red was expected, and green is what comes out now";
  return h("div.row", { title }, h("span.muted", levels.join(" ")), sourceText("span.grow", words));
}

function testItem(test) {
  const content = [
    h(
      "div.line",
      statusTag(test.status, test.status),
      sourceText("span.words.clip.grow", test.text),
      test.acceptable && keyButton("Accept the output", () => accept(test)),
      placeLink(test.place),
    ),
    h(
      "div.under",
      test.differences.map(difference),
      test.notes.map((note) => h("p.muted", note)),
    ),
  ];
  return { key: `${test.place.file} ${test.text}`, value: test, content };
}

const draw = whenChanged(({ counts, tests, error }) => {
  const failing = (counts.failed ?? 0) + (counts.new ?? 0);
  badge.hidden = false;
  badge.className = `tag ${failing || error ? "bad" : "good"}`;
  badge.textContent = error ? "!" : failing || "✓";
  fill(
    summary,
    Object.entries(counts).map(([status, n]) => statusTag(status, `${number(n)} ${status}`)),
  );
  const none = error
    ? empty("The tests cannot run", error)
    : empty("All tests pass", "These are the examples in the rules, and the golden sentences.");
  list.draw(tests.length ? tests.map(testItem) : [none]);
});

/** Results from before the last edit are dimmed, so that an old ✓ is not taken for a new one. */
function markOutdated(outdated) {
  for (const part of [badge, summary, list.element]) part.classList.toggle("outdated", outdated);
}

const run = oneAtATime(async () => {
  const { revision } = store.pack;
  draw(await call("tests"));
  markOutdated(revision !== store.pack.revision);
});
const update = () => run().catch(report);

on("edited", () => markOutdated(true));
afterPause(update, PAUSE);

const element = h(
  "div.panel",
  h(
    "div.toolbar",
    summary,
    h("button", { onclick: addSentence }, "Add this sentence"),
    h("button", { onclick: update }, "Run the tests"),
  ),
  h("div.progress"),
  list.element,
  hints(["↑ ↓", "move"], ["A", "accept the output"], ["Enter", "open the test"], ["U", "undo"]),
);

export const testsPanel = {
  name: "tests",
  title: ["Tests", badge],
  element,
  isSlow: true,
  update,
  focus: () => list.element.focus(),
};
