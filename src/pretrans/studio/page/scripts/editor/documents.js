// The open files, and keeping each in step with the server.
//
// A keystroke is stored in the browser at once, and on the server a moment later, so that neither
// a reload nor the end of the server loses it.
import { call, oneAtATime } from "../api.js";
import { debounced } from "../dom.js";
import { report } from "../messages.js";
import { emit, refresh, remember, remembered } from "../store.js";

const PAUSE = 15; // ms without a keystroke, after which the text is sent

/** By file name: `{name, text, sent, editable, clashes}`. `sent` is the text that the server has. */
export const documents = new Map();

// Text is never changed under an input method, which would lose what it is composing.
let composing = false;
addEventListener("compositionstart", () => (composing = true), true);
addEventListener("compositionend", () => (composing = false), true);

export async function loadDocument(name) {
  if (!documents.has(name)) {
    const file = await call("file", { name });
    if (!documents.has(name)) documents.set(name, { ...file, sent: file.text });
  }
  return documents.get(name);
}

function keepInBrowser(file) {
  const unsent = remembered("unsent") ?? {};
  if (file.text === file.sent) delete unsent[file.name];
  else unsent[file.name] = { previous: file.sent, text: file.text };
  try {
    remember("unsent", Object.keys(unsent).length ? unsent : null);
  } catch {
    remember("unsent", null); // there is no room for so large a file, so leaving the page asks first
  }
}

export const hasUnsent = () => [...documents.values()].some((file) => file.text !== file.sent);

function receive(file, text) {
  file.text = file.sent = text;
  emit("text", file);
}

/** Resolves once the server has all that was typed. */
export const sendTyped = oneAtATime(async () => {
  for (const file of documents.values()) {
    const { name, text, sent } = file;
    if (text === sent) continue;
    const { merged } = await call("type", { name, previous: sent, text });
    file.sent = text;
    // If typing went on, the next request is merged with the server's text in the same way.
    if (merged != null && file.text === text && !composing) receive(file, merged);
    keepInBrowser(file);
  }
});

const sendSoon = debounced(() => sendTyped().then(refresh).catch(report), PAUSE);

export function typed(file, text) {
  file.text = text;
  keepInBrowser(file);
  emit("typed");
  sendSoon();
}

/** Takes what changed on the server: by an action, by Undo, or in another program. */
export const fetchChanges = oneAtATime(async () => {
  for (const file of documents.values()) {
    if (!file.editable) continue;
    const { sent } = file;
    const { text, clashes } = await call("file", { name: file.name });
    file.clashes = clashes;
    const idle = file.sent === sent && file.text === sent && !composing;
    if (idle && text !== sent) receive(file, text);
  }
});

/** Sends what an earlier page could not. Resolves to the names of those files. */
export async function recoverUnsent() {
  const unsent = remembered("unsent") ?? {};
  const names = Object.keys(unsent);
  for (const name of names) {
    await call("type", { name, ...unsent[name] });
    delete unsent[name];
    remember("unsent", unsent);
  }
  return names;
}
