// Lists to work down: untranslated words, rows that the reference contradicts, and rules by use.
import { chooseCorpus } from "../corpus.js";
import { fill, h, number, whenChanged } from "../dom.js";
import { List } from "../list.js";
import { report } from "../messages.js";
import { emit, placeLink, store } from "../store.js";
import { empty, hints, inContext, keyButton, showSample, sourceText, targetText } from "./parts.js";
import { Watched, drawObstacle, linesRead } from "./watched.js";
import { rowForm, writeRow } from "./row-form.js";

const VIEWS = {
  untranslated: "Untranslated words",
  contradicted: "Contradicted rows",
  rules: "Rules",
};

let view = "untranslated";
let editing = null; // the open form, under which the list holds still
const element = h("div.panel");
const summary = h("div.summary.muted", { id: "coverage-summary" });

const entryOf = ({ term, translation, lexicon, origin, sample: { sentence, start, end } }) => ({
  term,
  translation,
  lexicon,
  origin,
  sentence,
  start,
  end,
});

function closeForm() {
  if (!editing) return;
  if (editing.contains(document.activeElement)) list.element.focus();
  editing.remove();
  editing = null;
  watched.update();
}

function enter(row) {
  if (view === "rules") return row.place.file && emit("open", row.place);
  closeForm();
  const { form, focus } = rowForm(entryOf(row), closeForm);
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.stopPropagation();
    closeForm();
  });
  list.item.element.append((editing = form));
  list.item.element.scrollIntoView({ block: "nearest" });
  focus();
}

function keep(row) {
  if (view === "rules") return;
  list.move(1);
  writeRow(entryOf(row), { keep: true }).catch(report);
}

const list = new List("Coverage", {
  chosen: (row) => {
    closeForm();
    if (row.sample) showSample(row.sample);
  },
  keys: { Enter: enter, w: keep, f: (row) => row.term && emit("search", row.term) },
});

const agreement = ({ judged, agreed }) =>
  judged > 0 &&
  h(
    "span.muted.agreement",
    { title: "How often the reference has this translation" },
    `ref. ${number(agreed)}/${number(judged)}`,
  );

function wordItem(row) {
  const content = h(
    "div.line",
    h("span.count", `${number(row.count)}×`),
    sourceText("b.words.clip", row.term),
    row.translation && targetText("span.words.clip", `→ ${row.translation}`),
    inContext(row.sample),
    agreement(row),
    keyButton(row.translation ? "Correct" : "Translate", () => enter(row)),
    keyButton("Keep", () => keep(row)),
  );
  return { key: `${view} ${row.term}`, value: row, content };
}

function ruleItem(row) {
  const content = h(
    "div.line",
    h("span.count", `${number(row.count)}×`),
    h("span.tag", { "data-level": row.level }, row.level),
    h("span.change", placeLink(row.place, row.rule)),
    row.sample ? inContext(row.sample) : h("span.muted.grow", "never fires here"),
    agreement(row),
  );
  return { key: `rule ${row.rule}`, value: row, content };
}

function nothingListed(done) {
  if (view === "contradicted" && !store.corpus.reference) {
    return empty(
      "No reference yet",
      "With a translation of each line, the studio can list the lexicon rows that it contradicts.",
      h("button.primary", { onclick: chooseCorpus }, "Choose a reference"),
    );
  }
  if (!done) return empty("Reading the corpus…", "The most frequent come first.");
  return view === "contradicted"
    ? empty("No row is contradicted", "The reference bears out every row that is used often.")
    : empty("No word is left", "The lexicons have every noun and name of this corpus.");
}

const drawList = whenChanged(({ rows, done }) => {
  const items = rows?.map(view === "rules" ? ruleItem : wordItem) ?? [];
  list.draw(items.length || !rows ? items : [nothingListed(done)]);
});

function draw(answer) {
  for (const button of segments.children) button.ariaPressed = button.value === view;
  if (editing) return;
  if (!answer || answer.error) drawList({});
  if (drawObstacle(list, summary, answer, "to find the words that are left untranslated")) return;
  fill(
    summary,
    `${Math.round(100 * answer.translated)}% of the text translated, ${linesRead(answer)}`,
  );
  drawList({
    view,
    rows: answer.rows,
    done: answer.done && !answer.rows.length,
    id: store.corpus.id,
  });
}

function choose(name) {
  view = name;
  closeForm();
  watched.update();
}

const segments = h(
  "div.segments",
  Object.entries(VIEWS).map(([value, text]) =>
    h("button", { value, onclick: () => choose(value) }, text),
  ),
);
const watched = new Watched(element, "coverage", () => ({ view }), draw);

const names = Object.keys(VIEWS);
list.element.addEventListener("keydown", (event) => {
  const step = event.target === list.element && { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step) choose(names.at((names.indexOf(view) + step) % names.length));
});

fill(
  element,
  h("div.toolbar", segments, h("span.grow"), summary),
  watched.progress,
  list.element,
  hints(
    ["↑ ↓", "move"],
    ["Enter", "translate"],
    ["W", "keep the word"],
    ["F", "find it"],
    ["← →", "another list"],
    ["U", "undo"],
  ),
);

export const coveragePanel = {
  name: "coverage",
  title: "Coverage",
  element,
  update: watched.update,
  focus: () => list.element.focus(),
};
