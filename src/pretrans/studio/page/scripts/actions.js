// Requests that change files. Each is one step that Undo takes back.
import { call } from "./api.js";
import { h } from "./dom.js";
import { sendTyped } from "./editor/documents.js";
import { report, toast } from "./messages.js";
import { refresh } from "./store.js";

let last = Promise.resolve();

/** Runs after all earlier actions and typing, says what was done, and resolves to the answer. */
export function act(path, values) {
  const done = last.then(async () => {
    await sendTyped();
    const answer = await call(path, values);
    await refresh();
    const button = answer.undoable && h("button.small", { onclick: undo }, "Undo");
    toast(answer.message, { button, failure: answer.doubtful });
    return answer;
  });
  last = done.catch(() => {});
  return done;
}

export const save = () => act("save").catch(report);
export const undo = () => act("undo").catch(report);
