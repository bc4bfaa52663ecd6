// A list with one chosen item, which the keyboard moves through. Redrawing keeps the choice.
import { fill, h, isComposing, isTyping } from "./dom.js";

const MOVES = {
  ArrowDown: 1,
  j: 1,
  ArrowUp: -1,
  k: -1,
  PageDown: 8,
  PageUp: -8,
  Home: -1e9,
  End: 1e9,
};

let lists = 0;

export class List {
  /** `chosen(value)` hears of each choice. `keys` maps a key to what it does with the value. */
  constructor(label, { chosen = () => {}, keys = {} }) {
    Object.assign(this, { chosen, keys, items: [], key: null, id: `list-${(lists += 1)}` });
    this.element = h("div.list", {
      role: "listbox",
      tabindex: 0,
      "aria-label": label,
      onkeydown: (event) => isTyping(event) || this.press(event),
    });
  }

  get item() {
    return this.items.find((item) => item.key === this.key);
  }

  /** Each entry is an element, such as a heading, or an item: `{key, value, content}`. */
  draw(entries) {
    const previous = this.items.indexOf(this.item);
    const hadFocus = this.element.contains(document.activeElement);
    this.items = [];
    const children = entries
      .flat()
      .filter(Boolean)
      .map((entry) => {
        if (entry instanceof Element) return entry;
        const id = `${this.id}-${this.items.push(entry)}`;
        const onclick = () => this.key === entry.key || this.choose(entry);
        entry.element = h("div.item", { id, role: "option", onclick }, entry.content);
        return entry.element;
      });
    const { scrollTop } = this.element;
    fill(this.element, children).scrollTop = scrollTop;
    if (hadFocus) this.element.focus({ preventScroll: true });
    // An item that was dealt with is gone, and the one that took its place is next.
    const next = hadFocus && !this.item && this.items[Math.min(previous, this.items.length - 1)];
    if (next) this.choose(next);
    else this.mark();
  }

  mark() {
    for (const { key, element } of this.items) element.ariaSelected = key === this.key;
    this.element.setAttribute("aria-activedescendant", this.item?.element.id ?? "");
  }

  choose(item) {
    this.key = item.key;
    this.mark();
    item.element.scrollIntoView({ block: "nearest" });
    this.chosen(item.value);
  }

  move(steps) {
    const index = Math.min(this.items.indexOf(this.item) + steps, this.items.length - 1);
    if (this.items.length) this.choose(this.items[Math.max(index, 0)]);
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || isComposing(event)) return;
    if (event.key === "Enter" && event.target.closest("button")) return;
    const action = this.keys[event.key] ?? this.keys[event.key.toLowerCase()];
    if (event.key in MOVES) this.move(MOVES[event.key]);
    else if (action && this.item) action(this.item.value);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
