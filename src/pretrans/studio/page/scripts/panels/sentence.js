// The sentence at every level, aligned with its source.
import { call, oneAtATime } from "../api.js";
import { byId, debounced, fill, h, isComposing, onText, whenChanged } from "../dom.js";
import { report } from "../messages.js";
import { emit, on, remember, remembered, store } from "../store.js";
import { sourceText, targetText } from "./parts.js";

const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const input = byId("sentence");
const area = byId("sentence-area");
const levels = byId("levels");

let sentence = { text: "" }; // also `start`, `end` and `reference`, where they are known
let shown = null; // the server's answer
let modelled = null; // the model's translation: `{text, translation, error}`

const cells = () => [...levels.querySelectorAll(".cell")];
const overlaps = (cell, span) => cell.dataset.start < span.end && span.start < cell.dataset.end;

function mark(name, span) {
  for (const cell of cells()) cell.classList.toggle(name, overlaps(cell, span));
}

function markChosen() {
  mark("chosen", sentence);
  const chosen = levels.querySelector(".chosen") ?? levels.querySelector(".cell");
  for (const cell of cells()) cell.tabIndex = cell === chosen ? 0 : -1;
  if (!chosen) return;
  const [box, view] = [chosen, levels].map((element) => element.getBoundingClientRect());
  if (box.left < view.left + 30 || box.right > view.right) {
    levels.scrollLeft += box.left - view.left - view.width / 3;
  }
}

function cellButton(cell, row, rowIndex) {
  const { start, end, text, level, rule } = cell;
  const button = h(
    "button.cell",
    {
      class: [rowIndex === 0 && "source", level === row.level && "fresh", row.above && "above"],
      title: rule && `${level}, rule ${rule}`,
      lang: store.pack.languages[level ? "target" : "source"],
      "data-level": level,
      "data-start": start,
      "data-end": end,
      "data-row": rowIndex,
      onpointerenter: () => mark("lit", cell),
      onpointerleave: () => mark("lit", {}),
      onclick: () => {
        Object.assign(sentence, { start, end });
        mark("chosen", cell);
        // A translation is explained at its own level, since a higher one may replace it.
        const asked = level || row.above ? row.level : null;
        emit("word", { text: shown.source, start, end, level: asked, correct: Boolean(level) });
      },
    },
    text,
  );
  button.style.gridArea = `${rowIndex + 1} / ${cell.first + 2} / auto / ${cell.last + 3}`;
  return button;
}

const drawLevels = whenChanged((rows) => {
  const hadFocus = levels.contains(document.activeElement);
  const children = rows.map((row, index) => {
    const name = h("span.level-name", { "data-level": row.level, title: row.title }, row.level);
    name.style.gridRow = index + 1;
    return [name, row.cells.map((cell) => cellButton(cell, row, index))];
  });
  fill(levels, rows.length > 0 && h("div.level-grid", children));
  if (hadFocus) setTimeout(focusWords);
});

function drawOutputs() {
  const pair = (name, value, id) => value && [h("dt", name), h("dd", { id }, value)];
  const { error, output, stale } = shown;
  const model = modelled?.text === shown.source ? modelled : { translation: "…" };
  const pieces = output.map(({ text, level }) =>
    level ? h("span", { "data-level": level }, targetText("span.translation", text)) : text,
  );
  fill(
    byId("outputs"),
    pair("Problem", error && h("span.error", error)),
    pair("Output", pieces.length > 0 && sourceText("span", pieces), "output"),
    pair("Reference", sentence.reference && targetText("span", sentence.reference), "reference"),
    store.pack.model &&
      pieces.length > 0 &&
      pair("Model", model.error ? h("span.error", model.error) : model.translation, "model"),
    pair(
      "Note",
      stale && h("span.caution", "The rules have an error. These are the last outputs without it."),
    ),
  );
}

const update = oneAtATime(async () => {
  shown = await call("sentence", { text: sentence.text, level: store.level });
  drawLevels(shown.rows);
  drawOutputs();
  markChosen();
  // The area never shrinks, so that the list under it holds still from one sentence to the next.
  area.style.minHeight = `min(${area.offsetHeight}px, 56%)`;
});

const translate = oneAtATime(async () => {
  const { text } = sentence;
  if (!store.pack.model || !text.trim() || modelled?.text === text) return;
  const answer = await call("translate", { text }).catch((error) => ({ error: error.message }));
  modelled = { text, ...answer };
  if (shown) drawOutputs();
});
const translateSoon = debounced(translate, 400);

function show(next) {
  sentence = next;
  if (input.value !== next.text) input.value = next.text;
  const mine = remembered("sentence");
  Object.assign(byId("my-sentence"), { hidden: !mine || mine === next.text, title: mine });
  update().catch(report);
  translateSoon();
}

export const currentSentence = () => sentence.text;
export const focusWords = () => (levels.querySelector(".chosen") ?? cells()[0] ?? input).focus();

export function startSentence() {
  input.lang = store.pack.languages.source ?? "";
  show({ text: remembered("sentence") ?? store.pack.sample });
}

/** The arrow keys move along a level, and from one level to the next. */
function moveFocus(event) {
  const { row, start } = event.target.dataset;
  const [down, right] = MOVES[event.key] ?? [];
  if (down === undefined || row === undefined) return;
  event.preventDefault();
  const line = cells().filter((cell) => Number(cell.dataset.row) === Number(row) + down);
  const index = line.findLastIndex((cell) => Number(cell.dataset.start) <= Number(start));
  if (line.length) line[Math.max(index, 0) + right]?.focus();
  else if (down < 0) input.focus();
}

onText(input, () => {
  remember("sentence", input.value);
  show({ text: input.value });
});
byId("my-sentence").addEventListener("click", () => {
  show({ text: remembered("sentence") });
  input.focus();
});
input.addEventListener("keydown", (event) => {
  if (isComposing(event) || !["Enter", "ArrowDown"].includes(event.key)) return;
  event.preventDefault();
  update().then(focusWords, report);
});
levels.addEventListener("keydown", moveFocus);
on("sentence", show);
on("edited", () =>
  update()
    .catch(report)
    .then(() => emit("followed")),
);
