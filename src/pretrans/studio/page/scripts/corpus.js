// Choosing a corpus, and downloading it pretranslated.
import { call, upload } from "./api.js";
import { h } from "./dom.js";
import { sendTyped } from "./editor/documents.js";
import { ask, toast } from "./messages.js";
import { refresh, store } from "./store.js";

const ENCODINGS = {
  "": "UTF-8 or UTF-16",
  cp932: "Shift JIS",
  "euc-jp": "EUC-JP",
  cp1252: "Western (Windows)",
};

const options = (texts) =>
  Object.entries(texts).map(([value, text]) => h("option", { value }, text));

export const corpusFields = () =>
  h(
    "div.corpus-fields",
    h("label.field", "Sentences, one on each line", h("input", { type: "file", name: "corpus" })),
    h(
      "label.field",
      "Their translations (optional)",
      h("input", { type: "file", name: "reference" }),
    ),
    h("label.field", "Encoding", h("select", { name: "encoding" }, options(ENCODINGS))),
  );

export function chooseCorpus() {
  const note =
    "A TMX file, or a table with both languages, holds its own translations. " +
    "The studio keeps a copy beside the pack for next time, and never changes your files.";
  ask("Choose a corpus", [corpusFields(), h("p.muted", note)], "Open", async (form) => {
    await upload("corpus", form);
    await refresh();
  });
}

export function download() {
  if (!store.corpus) return chooseCorpus();
  const formats = {
    tokens: "Words with spaces between, for training",
    text: "Text as it was written",
  };
  const unsaved = store.pack.files.some((file) => file.unsaved);
  const content = [
    h(
      "p",
      `${store.corpus.name} at level ${store.level}${unsaved ? ", with your unsaved edits" : ""}.`,
    ),
    h("label.field", "Format", h("select", { name: "format" }, options(formats))),
  ];
  ask("Download the pretranslated corpus", content, "Download", async (form) => {
    const values = { level: store.level, format: form.get("format") };
    await sendTyped();
    const { name } = await call("download_name", values);
    h("a", { href: `api/download?${new URLSearchParams(values)}`, download: name }).click();
    toast(`Downloading ${name}.`);
  });
}
