// What the panels have in common.
import { h } from "../dom.js";
import { emit, store } from "../store.js";

export const sourceText = (selector, ...content) =>
  h(selector, { lang: store.pack.languages.source }, content);

export const targetText = (selector, ...content) =>
  h(selector, { lang: store.pack.languages.target }, content);

/** `{left, source, right}` on one line, with the source marked. */
export function inContext({ left, source, right }) {
  const near = [...left].length > 16 ? `…${[...left].slice(-16).join("")}` : left;
  return sourceText("span.context.clip.grow", near, h("mark", source), right);
}

/** Shows a sample's sentence above the panels, with its place marked. */
export const showSample = ({ sentence, start, end, reference }) =>
  emit("sentence", { text: sentence, start, end, reference });

export const empty = (title, text, button) => h("div.empty", h("h3", title), h("p", text), button);

export const hints = (...pairs) =>
  h(
    "div.hints",
    pairs.map(([key, text]) => h("span", h("kbd", key), ` ${text}`)),
  );

/** A button that does what a key does. */
export function keyButton(text, action) {
  function onclick(event) {
    event.stopPropagation(); // or the click would choose this item again, after a move to the next
    action();
  }
  return h("button.small.when-chosen", { tabindex: -1, onclick }, text);
}
