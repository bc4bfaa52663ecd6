// Talking to the server. The page's own address holds the token, so relative addresses carry it.
import { byId } from "./dom.js";

/** The server could not be reached, or is another studio. A banner says so. */
export class Offline extends Error {}

/** The server's reason for not doing something. */
export class Refusal extends Error {}

async function request(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => null);
  const offline = !response || response.status === 403;
  byId("offline").hidden = !offline;
  if (offline) throw new Offline("The studio has stopped.");
  const answer = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

/** Resolves to the answer, or rejects with a message for the user. */
export const call = (path, values = {}) =>
  request(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(values),
  });

export const upload = (path, form) => request(path, { method: "POST", body: form });

/** Wraps an async function so that calls never overlap, and calls made meanwhile become one. */
export function oneAtATime(work) {
  let running = Promise.resolve();
  let waiting = null;
  return () => {
    waiting ??= running.then(() => {
      waiting = null;
      return work();
    });
    running = waiting.catch(() => {});
    return waiting;
  };
}
