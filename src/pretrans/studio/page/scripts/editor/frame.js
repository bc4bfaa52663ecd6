// What surrounds the editor: the file tabs, the banner above the text and the problems under it.
import { act } from "../actions.js";
import { call, oneAtATime } from "../api.js";
import { byId, fill, h, whenChanged } from "../dom.js";
import { ask, report } from "../messages.js";
import { afterPause, emit, on, store } from "../store.js";
import { underline } from "./assistance.js";
import { documents, fetchChanges } from "./documents.js";
import { current, cursorLine, goBack, open, view } from "./editor.js";

const WARNING_PAUSE = 1200; // ms; warnings take longer to find than errors, so they wait for a pause

let warnings = { revision: null, problems: [] };
let inherited = null; // the read-only file that was opened last

const drawTabs = whenChanged(({ files, chosen }) => {
  const tabs = files.map(({ name, label, unsaved, editable = true }) =>
    h(
      "button.tab",
      {
        class: [unsaved && "unsaved", !editable && "inherited"],
        title: unsaved ? "Not saved yet" : null,
        "aria-current": name === chosen,
        onclick: () => emit("open", { file: name }),
      },
      label ?? name,
    ),
  );
  fill(byId("file-tabs"), tabs).querySelector("[aria-current=true]")?.scrollIntoView();
});

/** Copies the statement at a place in an inherited file into the user's pack, and opens the copy. */
export function override(place = { file: current.name, line: cursorLine() }) {
  act("override", { name: place.file, line: place.line })
    .then((answer) => open(answer.place))
    .catch(report);
}

function clashBanner(name, clashes) {
  const choice = (prefer, text) =>
    h("button.small", { onclick: () => act("resolve", { name, prefer }).catch(report) }, text);
  const side = (key) => h("pre", clashes.map((clash) => clash[key] || "(deleted)\n").join("…\n"));
  return h(
    "div.banner.bad",
    { role: "alert" },
    h("span", h("b", `${name} was changed outside the studio,`), " in lines that you changed too."),
    h("div.clash", h("small", "Yours"), h("small", "On disk"), side("mine"), side("theirs")),
    choice("mine", "Keep yours"),
    choice("theirs", "Keep those on disk"),
    choice("both", "Keep both"),
  );
}

function inheritedBanner(name) {
  const isRules = /\.rules$/i.test(name);
  return h(
    "div.banner",
    h("span.grow", "Read-only: your pack builds on this file."),
    h("button.small", { onclick: goBack }, "Back"),
    isRules && h("button.small", { onclick: () => override() }, "Override the rule at the cursor"),
  );
}

const drawBanner = whenChanged(({ name, editable, clashes }) => {
  const banner = editable
    ? clashes.length > 0 && clashBanner(name, clashes)
    : inheritedBanner(name);
  fill(byId("file-banner"), banner);
});

const drawProblems = whenChanged(({ problems, checked }) => {
  const rows = problems.map((problem) =>
    h(
      "button",
      { onclick: () => problem.file && emit("open", problem) },
      h(
        "span.tag",
        { class: [problem.severity === "error" ? "bad" : "caution"] },
        problem.severity,
      ),
      h("span.grow", problem.message),
      h("span.place", problem.label),
    ),
  );
  const none = h("p.muted", h("span.good", "✓ "), checked ? "No problems" : "No errors");
  fill(byId("problems"), rows.length ? rows : none);
});

function draw() {
  if (current && !current.editable) inherited = current;
  const visiting = inherited && { name: inherited.name, label: inherited.label, editable: false };
  drawTabs({ files: [...store.pack.files, visiting].filter(Boolean), chosen: current?.name });
  const checked = warnings.revision === store.pack.revision;
  const problems = checked ? warnings.problems : store.pack.problems;
  // Warnings that are being checked again stay listed, so that the list does not flicker.
  const listed = checked || problems.length ? problems : warnings.problems;
  drawProblems({ problems: listed, checked });
  if (!current) return;
  drawBanner({ name: current.name, editable: current.editable, clashes: current.clashes });
  if (current.text === current.sent && !view.composing) {
    const own = problems.filter((problem) => problem.file === current.name && problem.line);
    drawUnderlines({ own, name: current.name, revision: store.pack.revision });
  }
}

const drawUnderlines = whenChanged(({ own }) => underline(view, own));

const fetchWarnings = oneAtATime(async () => {
  if (store.pack.problems.length) warnings = { revision: null, problems: [] };
  else warnings = await call("warnings");
  draw();
});

export function newFile() {
  const input = h("input", { name: "name", required: true, value: "my-rules.rules" });
  const help =
    "A name ends in .rules for rules, .tsv for a word list or .golden for test sentences.";
  ask("New file", [h("label.field", "Name", input), h("p.muted", help)], "Create", async (form) => {
    const { place } = await act("create", { name: form.get("name") });
    setTimeout(() => emit("open", place)); // after the dialog has given the focus back
  });
  input.setSelectionRange(0, "my-rules".length);
}

export const discard = () => act("discard", { name: current.name }).catch(report);

async function followServer() {
  const own = new Set(store.pack.files.map((file) => file.name));
  for (const [name, file] of documents) {
    if (file.editable && !own.has(name) && file.text === file.sent) documents.delete(name);
  }
  if (current && !documents.has(current.name))
    await open({ file: store.pack.entry }, { focus: false });
  await fetchChanges();
  draw();
}

byId("new-file").addEventListener("click", newFile);
on("status", draw);
on("opened", draw);
on("edited", () => followServer().catch(report));
afterPause(() => fetchWarnings().catch(report), WARNING_PAUSE);
