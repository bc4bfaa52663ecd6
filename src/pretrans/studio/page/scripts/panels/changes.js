// What the edit changes on the corpus, by rule. A key accepts or rejects each change.
import { act } from "../actions.js";
import { counted, fill, h, number, whenChanged } from "../dom.js";
import { List } from "../list.js";
import { report } from "../messages.js";
import { emit, placeLink, store } from "../store.js";
import {
  Watched, drawObstacle, empty, hints, inContext, keyButton, linesRead, showSample, sourceText,
} from "./parts.js";

const FIRST_SHOWN = 8; // changes under each rule, until the user asks for more
const BASELINES = { saved: "the saved files", opened: "when I opened it", base: "the base pack" };

const limits = {}; // by rule
const element = h("div.panel");
const summary = h("div.summary.grow", { id: "changes-summary" });
const baseline = h(
  "select",
  { onchange: () => watched.update() },
  Object.entries(BASELINES).map(([value, text]) => h("option", { value }, text)),
);

function judge(change, accept, golden = false) {
  if (change.more) return;
  list.move(1);
  act("judge", { change, accept, golden, level: store.level }).catch(report);
}

function enter(change) {
  if (!change.more) return change.place?.file && emit("open", change.place);
  limits[change.rule] = 5 * (limits[change.rule] ?? FIRST_SHOWN);
  watched.update();
}

const list = new List("Changes", {
  chosen: (change) => change.more || showSample(change),
  keys: {
    a: (change) => judge(change, true),
    r: (change) => judge(change, false),
    g: (change) => judge(change, true, true),
    Enter: enter,
  },
});

function tallies({ gained, lost, altered, better, worse }) {
  const tag = (colour, value, text, title) =>
    value > 0 && h(`span.tag.${colour}`, { title }, `${number(value)} ${text}`);
  const judged = better + worse > 0;
  return [
    tag("good", gained, "gained", "Translated now, and not before"),
    tag("bad", lost, "lost", "Translated before, and not now"),
    tag("caution", altered, "altered", "Translated in another way"),
    judged &&
      h(
        "span.muted",
        { title: "Changes that bring the output nearer to the reference, and further from it" },
        "reference: ",
        h("span.good", `${number(better)} better`),
        ", ",
        h("span.bad", `${number(worse)} worse`),
      ),
  ];
}

function changeItem(change) {
  const { count, verdict, judged, new_agreed: agreed } = change;
  const content = [
    h(
      "div.line",
      h("span.count", `${number(count)}×`),
      sourceText("span.words.clip", h("del", change.old || "∅"), " → ", h("ins", change.new || "∅")),
      inContext(change),
      judged &&
        h("span.muted", { title: "How often the reference has this translation" },
          `ref. ${change.kind === "lost" ? `had ${number(change.old_agreed)}` : number(agreed)}/${number(judged)}`),
      verdict && h("span.tag", { class: [verdict === "accepted" ? "good" : "bad"] }, verdict),
      keyButton("Accept", () => judge(change, true)),
      keyButton("Reject", () => judge(change, false)),
    ),
  ];
  return { key: JSON.stringify([change.rule, change.source, change.old, change.new]), value: change, content };
}

function groupEntries(group) {
  const { rule, level, place, count, changes, distinct } = group;
  const heading = h(
    "div.heading",
    h("span.tag", { "data-level": level }, level),
    placeLink(place, rule),
    h("span.muted.grow", counted(count, "change")),
    tallies(group),
  );
  const left = distinct - changes.length;
  const more = { rule, more: true };
  const button = h("button.link.under", { tabindex: -1, onclick: () => enter(more) },
    `${number(left)} more`);
  return [
    heading,
    ...changes.map((change) => changeItem({ ...change, rule, place })),
    left > 0 && { key: `more ${rule} ${changes.length}`, value: more, content: button },
  ];
}

function nothingChanged({ identical, done }) {
  if (!identical) {
    return done
      ? empty("Your edit changes nothing in this corpus", "Every line comes out as it did before.")
      : empty("Reading the corpus…", "Changes appear here as they are found.");
  }
  return empty(
    "Nothing to compare yet",
    `The rules are the same as ${BASELINES[baseline.value].replace("I", "you")}. Edit one, and ` +
      "what it changes in the corpus appears here as you type, before you save.",
  );
}

const drawList = whenChanged(({ groups, ...state }) =>
  list.draw(groups ? (groups.length ? groups.map(groupEntries) : [nothingChanged(state)]) : []),
);

function draw(answer) {
  baseline.querySelector("[value=base]").hidden = !store.pack.base;
  if (!answer || answer.error) drawList({});
  if (drawObstacle(list, summary, answer, "to see what each edit changes in it")) return;
  const { groups, identical, done, changed } = answer;
  const state = groups.length ? {} : { identical, done, baseline: baseline.value };
  fill(summary, !identical && [h("span", h("b", number(changed)), ` of ${linesRead(answer)}`), tallies(answer)]);
  drawList({ groups, ...state });
}

const request = () => ({ baseline: baseline.value, limit: FIRST_SHOWN, limits });
const watched = new Watched(element, "changes", request, draw);

fill(
  element,
  h("div.toolbar", summary, h("label.row.muted", "Against", baseline)),
  watched.progress,
  list.element,
  hints(["↑ ↓", "move"], ["A", "accept"], ["R", "reject"], ["G", "accept as a golden line"],
    ["Enter", "open the rule"], ["U", "undo"]),
);

export const changesPanel = {
  name: "changes",
  title: "Changes",
  element,
  update: watched.update,
  focus: () => list.element.focus(),
};
