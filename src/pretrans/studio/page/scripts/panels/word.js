// The chosen word: what took it, its lexicon row, its features, and why a rule missed it.
import { call, oneAtATime } from "../api.js";
import { fill, h, onText, whenChanged } from "../dom.js";
import { override } from "../editor/frame.js";
import { report } from "../messages.js";
import { emit, on, placeLink, store } from "../store.js";
import { empty, sourceText } from "./parts.js";
import { rowForm } from "./row-form.js";

const VERDICT_COLOURS = { fired: "good", stopped: "bad", blocked: "bad" };

let chosen = null; // `{text, start, end}`, where `text` is the whole sentence
let chosenLevel = null;
let form = null;

const [happened, entry, findings] = [h("div"), h("div"), h("div")];
const features = h("div.features");
const ruleNames = h("datalist", { id: "rule-names" });
const rule = h("input.grow", {
  list: "rule-names",
  placeholder: "a rule's name",
  autocomplete: "off",
  spellcheck: "false",
});
const why = h("section", h("label.row", h("h3", "Why did a rule miss it?"), rule), findings);
const body = h("div.word", { hidden: true }, happened, entry, features, why, ruleNames);
const nothing = empty(
  "Click a word in the sentence",
  "You will see its features, and the rule and the lexicon row that took it. " +
    "Click a translation to correct it.",
);
const element = h("div.panel", nothing, body);

const drawHappened = whenChanged(({ words, events }) => {
  const lines = events.map((event) =>
    h(
      "div.event",
      h("span.tag", { "data-level": event.level }, event.level),
      sourceText("b", event.source),
      h("span", event.outcome),
      h("span.muted", "by rule ", placeLink(event.place, event.rule)),
      event.row && h("span.muted", "with row ", placeLink(event.row)),
      h("span.grow"),
      event.inherited && h("button.small", { onclick: () => override(event.place) }, "Override"),
    ),
  );
  fill(happened, lines.length ? lines : h("p", "No rule took ", sourceText("b", words), "."));
});

const drawEntry = whenChanged((values) => {
  const hadFocus = entry.contains(document.activeElement);
  form = values && rowForm(values);
  fill(entry, form?.form);
  if (hadFocus) (form ?? element).focus();
});

const drawFeatures = whenChanged(({ columns, tokens, classes }) => {
  const rows = tokens.map((token) =>
    h(
      "tr",
      token.map((value) => h("td", value)),
    ),
  );
  fill(
    features,
    sourceText(
      "table",
      h(
        "tr",
        columns.map((name) => h("th", name)),
      ),
      rows,
    ),
    classes.map(([word, names]) =>
      h("p.muted", sourceText("span", word), " is in the classes: ", h("code.token-class", names)),
    ),
  );
});

const drawRuleNames = whenChanged((names) =>
  fill(
    ruleNames,
    names.map((name) => h("option", name)),
  ),
);

const explain = oneAtATime(async () => {
  const name = rule.value.trim();
  if (!chosen || !store.pack.rules.includes(name)) return fill(findings);
  const answer = await call("why", { ...chosen, rule: name });
  const lines = answer.findings.map(({ verdict, message, details }) =>
    h(
      "div.finding",
      h("span.tag", { class: [VERDICT_COLOURS[verdict] ?? "caution"] }, verdict),
      ` ${message}`,
      h(
        "ul",
        details.map((detail) => h("li", detail)),
      ),
    ),
  );
  fill(findings, lines, h("p.muted", "The rule is at ", placeLink(answer.place), "."));
  if (document.activeElement === rule) why.scrollIntoView({ block: "nearest" });
});

const update = oneAtATime(async () => {
  if (!chosen || element.hidden) return;
  const word = await call("word", { ...chosen, level: chosenLevel ?? store.level });
  nothing.hidden = true;
  body.hidden = false;
  drawHappened({ words: word.words, events: word.events });
  drawEntry(word.entry);
  drawFeatures(word.features);
  drawRuleNames(store.pack.rules);
  await explain();
});

onText(rule, () => explain().catch(report));

on("word", ({ text, start, end, level, correct }) => {
  chosen = { text, start, end };
  chosenLevel = level;
  emit("panel", { name: "word", focus: false });
  update().then(() => correct && form?.focus(), report);
});

export const wordPanel = {
  name: "word",
  title: "Word",
  element,
  isSlow: true,
  update: () => update().catch(report),
  focus: () => element.focus(),
};
