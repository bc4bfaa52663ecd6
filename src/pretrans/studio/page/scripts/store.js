// What the parts of the page share, and the events by which they hear of each other.
import { call, oneAtATime } from "./api.js";
import { h } from "./dom.js";

/** `pack` and `corpus` are the server's last description of them; `level` is the chosen level. */
export const store = { pack: null, corpus: null, level: null };

const listeners = new Map();

/**
 * The events are:
 * - "status": the store was refreshed.
 * - "edited": the pack, the corpus or the level changed. "followed": the sentence shows that.
 * - "open", "sentence", "word", "search", "panel": requests to show one of those.
 * - "opened": the editor shows another place. "typed", "text": the user, or the server, changed
 *   an open file.
 */
export function on(event, listener) {
  listeners.set(event, [...(listeners.get(event) ?? []), listener]);
}

export function emit(event, value) {
  for (const listener of listeners.get(event) ?? []) listener(value);
}

/** Calls `action` so many ms after the sentence has followed an edit, unless typing goes on. */
export function afterPause(action, delay) {
  let timer;
  on("typed", () => clearTimeout(timer));
  on("followed", () => {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  });
}

/** Asks the server how things stand. */
export const refresh = oneAtATime(async () => {
  const { pack, corpus } = await call("status");
  const edited = pack.revision !== store.pack?.revision || corpus?.id !== store.corpus?.id;
  Object.assign(store, { pack, corpus });
  const wanted = remembered("level");
  store.level = pack.levels.some((level) => level.name === wanted) ? wanted : pack.level;
  emit("status");
  if (edited) emit("edited");
});

/** What this browser keeps for this pack. */
export const remembered = (key) => JSON.parse(localStorage.getItem(`${store.pack.folder}:${key}`));

export function remember(key, value) {
  if (value == null) localStorage.removeItem(`${store.pack.folder}:${key}`);
  else localStorage.setItem(`${store.pack.folder}:${key}`, JSON.stringify(value));
}

/** A button that opens a place, `{file, line, label}`, in the editor. */
export function placeLink(place, text = place?.label) {
  if (!place?.file) return h("span", text);
  const onclick = (event) => {
    event.stopPropagation();
    emit("open", place);
  };
  return h("button.link", { type: "button", title: place.label, onclick }, text);
}
