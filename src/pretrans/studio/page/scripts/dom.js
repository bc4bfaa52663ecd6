// Building elements. A string always becomes a text node, so no text is ever read as markup.

/** `h("p.muted", {title: "…", onclick}, "text", child)`. Empty children are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.classList.add(...value.filter(Boolean));
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value != null && value !== false)
      element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...rest);
}

/** Replaces an element's children. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const byId = (id) => document.getElementById(id);

export function selectText(input) {
  input.focus();
  input.select();
}

export const number = (value) => value.toLocaleString("en");
export const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/** Whether a key belongs to an input method. Safari ends the composition before its last key. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

export const isTyping = (event) =>
  Boolean(event.target.closest("input:not([type=checkbox]), select, .cm-editor, dialog"));

/** Calls `listener` when a field's text changes, but not while an input method is composing. */
export function onText(input, listener) {
  input.addEventListener("input", (event) => event.isComposing || listener());
  input.addEventListener("compositionend", () => listener());
}

/** Returns a function that calls `action` once it has not been called for `delay` ms. */
export function debounced(action, delay) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  };
}

/** Returns a function that redraws only when its data changed, which keeps focus and scrolling. */
export function whenChanged(draw) {
  let drawn;
  return (data) => {
    const json = JSON.stringify(data);
    if (json === drawn) return;
    drawn = json;
    draw(data);
  };
}

export const COMMAND_KEY = navigator.platform.startsWith("Mac") ? "⌘" : "Ctrl ";
