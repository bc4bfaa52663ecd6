// Starts the page: the first screen if there is no pack yet, and otherwise the studio.
import { call } from "./api.js";
import { byId } from "./dom.js";
import { hasUnsent, recoverUnsent, sendTyped } from "./editor/documents.js";
import { open } from "./editor/editor.js";
import "./editor/frame.js";
import "./header.js";
import { listenToKeys } from "./keys.js";
import { report, toast } from "./messages.js";
import { startSentence } from "./panels/sentence.js";
import { showPanel } from "./panels/tabs.js";
import { showStart } from "./start.js";
import { refresh, remembered, store } from "./store.js";

const HEARTBEAT = 1500; // ms between two looks for changes made outside the studio

async function showStudio() {
  await refresh();
  if ((await recoverUnsent()).length) await refresh();
  byId("studio").hidden = false;
  const { files, entry } = store.pack;
  const last = files.find((file) => file.name === remembered("file"));
  await open({ file: last?.name ?? entry }).catch(report);
  startSentence();
  showPanel({ name: remembered("panel") ?? "changes", focus: false });
  listenToKeys();
  if (files.some((file) => file.unsaved)) toast("Your unsaved edits are as you left them.");

  const look = () =>
    document.hidden ||
    sendTyped()
      .then(refresh)
      .catch(() => {});
  setInterval(look, HEARTBEAT);
  addEventListener("focus", look);
  addEventListener("beforeunload", (event) => {
    if (hasUnsent() && !remembered("unsent")) event.preventDefault();
  });
}

call("start")
  .then(({ choices }) => (choices ? showStart(choices) : showStudio()))
  .catch(report);
