// What the edit changes on the corpus, by rule. A key accepts or rejects each change.
import { act } from "../actions.js";
import { counted, fill, h, number, whenChanged } from "../dom.js";
import { List } from "../list.js";
import { report } from "../messages.js";
import { emit, placeLink, store } from "../store.js";
import { empty, hints, inContext, keyButton, showSample, sourceText } from "./parts.js";
import { Watched, drawObstacle, linesRead } from "./watched.js";

const FIRST_SHOWN = 8; // changes under each rule, until the user asks for more
const BASELINES = { saved: "the saved files", opened: "when I opened it", base: "the base pack" };

const limits = {}; // by rule
let unfolded = null; // the change whose places are listed: its rule, source, old and new output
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

const keyOf = (change) => JSON.stringify([change.rule, change.source, change.old, change.new]);

function unfold(change) {
  if (change?.more) return enter(change);
  if (!change && list.key?.startsWith(JSON.stringify(unfolded)))
    list.key = JSON.stringify(unfolded);
  unfolded = change && JSON.parse(keyOf(change));
  watched.update();
}

const list = new List("Changes", {
  chosen: (change) => change.more || showSample(change),
  keys: {
    a: (change) => judge(change, true),
    r: (change) => judge(change, false),
    g: (change) => judge(change, true, true),
    Enter: enter,
    ArrowRight: unfold,
    ArrowLeft: () => unfold(null),
  },
});

function tallies({ gained, lost, altered, better, worse, new_judged, new_agreed }) {
  const tag = (colour, value, text, title) =>
    value > 0 && h(`span.tag.${colour}`, { title }, `${number(value)} ${text}`);
  const unconfirmed = new_judged - new_agreed;
  const judged = better + worse + unconfirmed > 0;
  return [
    tag("good", gained, "gained", "Translated now, and not before"),
    tag("bad", lost, "lost", "Translated before, and not now"),
    tag("caution", altered, "altered", "Translated in another way"),
    judged &&
      h(
        "span.muted",
        { title: "Translations in the reference that are gained or lost, and new ones it lacks" },
        "reference: ",
        h("span", { class: [better && "good"] }, `${number(better)} better`),
        ", ",
        h("span", { class: [worse && "bad"] }, `${number(worse)} worse`),
        unconfirmed > 0 && [", ", h("span.caution", `${number(unconfirmed)} not in it`)],
      ),
  ];
}

function agreement({ kind, judged, old_agreed: before, new_agreed: now }, isPlace) {
  if (!judged) return null;
  const found = kind === "lost" ? before : now;
  const text = isPlace ? (found ? "✓" : "✗") : `${number(found)}/${number(judged)}`;
  const title = `Where the reference has the ${kind === "lost" ? "lost" : "new"} translation`;
  return h("span.muted.agreement", { title }, `ref. ${text}`);
}

const judging = (change) => [
  change.verdict &&
    h("span.tag", { class: [change.verdict === "accepted" ? "good" : "bad"] }, change.verdict),
  keyButton("Accept", () => judge(change, true)),
  keyButton("Reject", () => judge(change, false)),
];

function changeItem(change) {
  const { kind, count, old, new: now } = change;
  const isOpen = keyOf(change) === JSON.stringify(unfolded);
  const side = (text, selector) => h(selector, text || "∅");
  const words = [
    side(old, kind === "lost" || kind === "altered" ? "del" : "span"),
    h("span.muted", " → "),
    side(now, kind === "gained" || kind === "altered" ? "ins" : "span"),
  ];
  const attributes = { tabindex: -1, title: "List its places", "aria-expanded": isOpen };
  const times =
    count > 1
      ? h(
          "button.link.count",
          { ...attributes, onclick: () => unfold(isOpen ? null : change) },
          `${isOpen ? "▾" : "▸"} ${number(count)}×`,
        )
      : h("span.count", "1×");
  const content = h(
    "div.line",
    times,
    sourceText("span.words.clip.change", words),
    inContext(change),
    agreement(change),
    judging(change),
  );
  return { key: keyOf(change), value: change, content };
}

function placeItem(change) {
  const content = h(
    "div.line.under",
    h("span.count", { title: "Line" }, String(change.line)),
    inContext(change),
    agreement(change, true),
    judging(change),
  );
  return { key: `${keyOf(change)} ${change.line} ${change.start}`, value: change, content };
}

function groupEntries(group, places) {
  const { rule, level, place, count, changes, distinct } = group;
  const heading = h(
    "div.heading",
    h("span.tag", { "data-level": level }, level),
    placeLink(place, rule),
    h("span.muted.grow", counted(count, "change")),
    tallies(group),
  );
  const items = changes.flatMap((change) => {
    const item = changeItem({ ...change, rule, place });
    const listed = item.key === JSON.stringify(unfolded) ? places : [];
    return [item, ...listed.map((each) => placeItem({ ...each, rule, place }))];
  });
  const left = distinct - changes.length;
  const more = { rule, more: true };
  const button = h(
    "button.link.under",
    { tabindex: -1, onclick: () => enter(more) },
    `${number(left)} more`,
  );
  const last = left > 0 && { key: `more ${rule} ${changes.length}`, value: more, content: button };
  return [heading, ...items, last];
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

const drawList = whenChanged(({ groups, places = [], ...state }) => {
  const entries = groups?.map((group) => groupEntries(group, places)) ?? [];
  list.draw(entries.length || !groups ? entries : [nothingChanged(state)]);
});

function draw(answer) {
  baseline.querySelector("[value=base]").hidden = !store.pack.base;
  baseline.parentElement.hidden = !store.corpus;
  if (!answer || answer.error) drawList({});
  if (drawObstacle(list, summary, answer, "to see what each edit changes in it")) return;
  const { groups, places, identical, done, changed } = answer;
  const state = groups.length ? {} : { identical, done, baseline: baseline.value };
  const lines = () => h("span", h("b", `${number(changed)} changed`), ` of ${linesRead(answer)}`);
  fill(summary, !identical && [lines(), tallies(answer)]);
  drawList({ groups, places, ...state });
}

const request = () => ({ baseline: baseline.value, limit: FIRST_SHOWN, limits, unfolded });
const watched = new Watched(element, "changes", request, draw);

fill(
  element,
  h("div.toolbar", summary, h("label.row.muted", "Against", baseline)),
  watched.progress,
  list.element,
  hints(
    ["↑ ↓", "move"],
    ["→", "every place"],
    ["A", "accept"],
    ["R", "reject"],
    ["G", "golden line"],
    ["Enter", "open the rule"],
    ["U", "undo"],
  ),
);

export const changesPanel = {
  name: "changes",
  title: "Changes",
  element,
  update: watched.update,
  focus: () => list.element.focus(),
};
