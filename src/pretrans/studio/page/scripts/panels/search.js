// Searching the corpus with a pattern of the rule language. With no pattern, it lists the lines.
import {
  counted,
  debounced,
  fill,
  h,
  isComposing,
  number,
  onText,
  selectText,
  whenChanged,
} from "../dom.js";
import { List } from "../list.js";
import { emit, on } from "../store.js";
import { empty, hints, showSample, sourceText } from "./parts.js";
import { Watched, drawObstacle, linesRead } from "./watched.js";

const PAGE = 100; // lines
const PAUSE = 250; // ms without a keystroke, after which the search starts

let limit = PAGE;
const element = h("div.panel");
const summary = h("div.summary.muted", { id: "search-summary" });
const pattern = h("input", {
  id: "pattern",
  "aria-label": "Pattern",
  placeholder: 'A word, or a pattern such as  Noun "の" Noun',
  autocomplete: "off",
  spellcheck: "false",
});
const untouched = h("input", { type: "checkbox", onchange: () => watched.update() });

function showMore() {
  limit *= 3;
  watched.update();
}

const list = new List("Matches", {
  chosen: (hit) => (hit ? showSample(hit) : showMore()),
  keys: { Enter: (hit) => hit?.source && emit("word", { ...hit, text: hit.sentence }) },
});

function hitItem(hit) {
  const { line, left, source, right } = hit;
  const text = source
    ? sourceText(
        "span.concordance",
        h("span", h("span", left)),
        h("mark", source),
        h("span", right),
      )
    : sourceText("span.words.clip", right);
  const content = h("div.line", h("span.count", { title: "Line" }, String(line)), text);
  return { key: `${line} ${hit.start}`, value: hit, content };
}

const drawList = whenChanged(({ hits, more, done }) => {
  const none = done ? empty("Nothing matches", "No line of the corpus has this pattern.") : null;
  const button = h("button.link.under", { tabindex: -1 }, "More");
  const last = more && { key: `more ${hits.length}`, value: null, content: button };
  list.draw(hits?.length ? [...hits.map(hitItem), last] : [hits && none]);
});

function draw(answer) {
  if (!answer || answer.error) drawList({});
  if (drawObstacle(list, summary, answer, "to search it")) return;
  const { hits, count, done } = answer;
  const matches = count === 1 ? "1 match" : `${number(count)} matches`;
  fill(
    summary,
    pattern.value.trim() ? `${matches} in ${linesRead(answer)}` : counted(count, "line"),
  );
  drawList({ hits, more: count > hits.length && answer.has_more, done: done && !hits.length });
}

const request = () => ({ pattern: pattern.value, untouched: untouched.checked, limit });
const watched = new Watched(element, "search", request, draw);

function searchAfresh() {
  limit = PAGE;
  watched.update();
}

onText(pattern, debounced(searchAfresh, PAUSE));
pattern.addEventListener("keydown", (event) => {
  if (isComposing(event) || !["Enter", "ArrowDown"].includes(event.key)) return;
  event.preventDefault();
  watched.update().then(() => list.element.focus());
});

on("search", (words) => {
  pattern.value = JSON.stringify(words);
  emit("panel", { name: "search", focus: false });
  list.element.focus();
});

const onlyUntouched = h(
  "label.row.muted",
  { title: "Leave out what a rule rewrote or kept" },
  untouched,
  "Untouched only",
);
fill(
  element,
  h("div.toolbar", pattern, onlyUntouched, summary),
  watched.progress,
  list.element,
  hints(["/", "search"], ["↑ ↓", "move"], ["Enter", "look at the word"]),
);

export const searchPanel = {
  name: "search",
  title: "Search",
  element,
  update: watched.update,
  focus: () => (list.item ? list.element : pattern).focus(),
  focusList: () => list.element.focus(),
  focusPattern: () => selectText(pattern),
};
