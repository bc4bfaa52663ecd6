// The bar at the top, and the divider between the two columns.
import { save, undo } from "./actions.js";
import { chooseCorpus, download } from "./corpus.js";
import { COMMAND_KEY, byId, counted, fill, h, whenChanged } from "./dom.js";
import { showKeys } from "./keys.js";
import { showPalette } from "./palette.js";
import { emit, on, remember, store } from "./store.js";
import { switchTheme } from "./theme.js";

const drawLevels = whenChanged(({ levels, level }) => {
  const option = ({ name, title }) =>
    h("option", { value: name }, title ? `${name} · ${title}` : name);
  fill(byId("level"), levels.map(option)).value = level;
});

const drawCorpus = whenChanged((corpus) => {
  const { name, lines = 0, reference, whole } = corpus ?? {};
  const details = [!whole && "its first", counted(lines, "line"), reference && "with a reference"];
  const note = h("span.muted", ` · ${details.filter(Boolean).join(" ")}`);
  fill(byId("corpus-button"), corpus ? [name, note] : "Choose a corpus…");
});

function draw() {
  const { name, folder, files, levels, undo: step } = store.pack;
  const unsaved = files.some((file) => file.unsaved);
  document.title = `${unsaved ? "● " : ""}${name} – pretrans studio`;
  Object.assign(byId("pack-name"), { textContent: name, title: folder });
  Object.assign(byId("save"), { textContent: unsaved ? "Save" : "Saved", disabled: !unsaved });
  Object.assign(byId("undo"), {
    disabled: !step,
    title: step ? `Undo: ${step}` : "Nothing to undo",
  });
  drawLevels({ levels, level: store.level });
  drawCorpus(store.corpus);
}

function resize(percent) {
  const width = Math.round(Math.min(75, Math.max(20, percent)));
  byId("columns").style.setProperty("--editor-width", `${width}%`);
  divider.ariaValueNow = width;
  localStorage.setItem("editor-width", width);
}

const divider = byId("divider");
divider.addEventListener("pointerdown", (event) => {
  event.preventDefault();
  divider.setPointerCapture(event.pointerId);
});
divider.addEventListener("pointermove", (event) => {
  if (divider.hasPointerCapture(event.pointerId)) resize((100 * event.clientX) / innerWidth);
});
divider.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -3, ArrowRight: 3 }[event.key];
  if (step) resize(Number(divider.ariaValueNow) + step);
});
resize(Number(localStorage.getItem("editor-width") ?? 45));

byId("level").addEventListener("change", (event) => {
  remember("level", (store.level = event.target.value));
  emit("edited");
});

const BUTTONS = {
  save,
  undo,
  download,
  theme: switchTheme,
  help: showKeys,
  "go-to": showPalette,
  "corpus-button": chooseCorpus,
};
for (const [id, action] of Object.entries(BUTTONS))
  byId(id).addEventListener("click", () => action());
byId("go-to").querySelector("kbd").textContent = `${COMMAND_KEY}K`;
byId("save").title = `Save every file (${COMMAND_KEY}S)`;
on("status", draw);
