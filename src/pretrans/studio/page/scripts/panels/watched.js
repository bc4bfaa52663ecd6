// Following work on the corpus from a panel, until it is done.
import { call, oneAtATime } from "../api.js";
import { chooseCorpus } from "../corpus.js";
import { fill, h, number } from "../dom.js";
import { report } from "../messages.js";
import { store } from "../store.js";
import { empty } from "./parts.js";

const POLL = 80; // ms between two looks at work that is under way

const needsCorpus = (purpose) =>
  empty(
    store.pack.corpus_error ? "The corpus cannot be read" : "No corpus yet",
    store.pack.corpus_error ?? `Choose a file with one sentence on each line, ${purpose}.`,
    h("button.primary", { onclick: chooseCorpus }, "Choose a corpus"),
  );

export const linesRead = ({ done, lines, total }) =>
  done ? `${number(total)} lines` : `${number(lines)} lines so far`;

/** Work on the corpus that a panel follows until it is done. */
export class Watched {
  /** `values()` gives the request, and `draw(answer)` shows what has been found so far. */
  constructor(panel, path, values, draw) {
    const bar = h("div");
    this.progress = h("div.progress", bar);
    const look = oneAtATime(async () => {
      clearTimeout(this.timer);
      if (panel.hidden) return;
      const started = performance.now();
      const asked = JSON.stringify(values());
      const answer = store.corpus && (await call(path, { level: store.level, ...values() }));
      if (asked !== JSON.stringify(values())) return void this.update();
      const running = Boolean(answer && !answer.done);
      bar.style.width = running ? `${(100 * answer.lines) / (answer.total || Infinity)}%` : 0;
      panel.ariaBusy = running;
      draw(answer);
      // Once there is something to read, the list changes less often, and the work gets the time.
      const wait = answer?.seconds > 1.5 ? 8 * POLL + 4 * (performance.now() - started) : POLL;
      if (running) this.timer = setTimeout(this.update, wait);
    });
    this.update = () => look().catch(report);
  }
}

/** Shows why a panel has nothing to list, if that is so, and returns whether it did. */
export function drawObstacle(list, summary, answer, purpose) {
  if (answer && !answer.error) return false;
  fill(summary);
  list.draw([answer ? empty("This cannot be worked out", answer.error) : needsCorpus(purpose)]);
  return true;
}
