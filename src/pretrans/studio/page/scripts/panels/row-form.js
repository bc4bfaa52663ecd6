// The form that writes a row of the user's own lexicon: a translation, a sense, or "keep it".
import { act } from "../actions.js";
import { h, selectText } from "../dom.js";
import { store } from "../store.js";

/** Writes a row for `entry`, which is `{term, lexicon, origin, sentence, start, end}`. */
export function writeRow({ term, lexicon, origin, sentence, start, end }, { keep, ...values }) {
  const row = { term, lexicon, origin, where: [sentence, start, end, store.level], ...values };
  return act("row", keep ? { ...row, translation: row.term } : row);
}

/** `entry` may also have the present `translation`. `written()` is called after a row is. */
export function rowForm(entry, written = () => {}) {
  const { source, target } = store.pack.languages;
  const field = (selector, label, attributes) =>
    h(selector, { "aria-label": label, autocomplete: "off", spellcheck: "false", ...attributes });
  const term = field("input.term", "Term", { value: entry.term, lang: source, required: true });
  const translation = field("input.grow", "Translation", {
    value: entry.translation,
    placeholder: "its translation",
    lang: target,
    required: true,
  });
  const context = field("input.grow", "Context", {
    placeholder: "words that show this sense, with spaces between them",
    lang: source,
  });
  const sense = h("label.row", { hidden: true }, h("span.muted", "Only near"), context);
  const choices = store.pack.lexicons.map((name) =>
    h("option", { value: name, selected: name === entry.lexicon }, name),
  );
  const lexicon = h(
    "select",
    { "aria-label": "Lexicon" },
    !entry.lexicon && h("option", { value: "" }, "the lexicon that fits"),
    choices,
  );
  const error = h("p.error", { role: "alert" });
  const submit = h("button.primary", entry.translation ? "Correct" : "Add");

  function write(values) {
    error.textContent = "";
    writeRow(entry, { term: term.value, lexicon: lexicon.value, ...values }).then(
      written,
      (failure) => (error.textContent = failure.message),
    );
  }

  function addSense(event) {
    sense.hidden = false;
    context.required = true;
    event.target.hidden = true;
    submit.textContent = "Add the sense";
    translation.value = "";
    translation.focus();
  }

  function onsubmit(event) {
    event.preventDefault();
    write({ translation: translation.value, context: context.value });
  }

  const button = (text, title, onclick) =>
    h("button.small", { type: "button", title, onclick }, text);
  const form = h(
    "form.row-form",
    { onsubmit },
    h("div.row", term, "→", translation, submit),
    sense,
    h(
      "div.row",
      button("Keep the word", "Leave it untranslated", () => write({ keep: true })),
      entry.translation &&
        button("Add a sense", "Another translation, for some contexts", addSense),
      h("span.grow"),
      h("label.row.muted", "in", lexicon),
    ),
    error,
  );
  return { form, focus: () => selectText(translation) };
}
