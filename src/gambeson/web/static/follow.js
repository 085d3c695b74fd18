// Keeping a screen in step with a fight, whoever changes it.
import { view } from "./ask.js";
import { faultLine } from "./faults.js";

const PAUSE = 600;

/** Poll `path`, and call `after` with each change. Gives a function that looks at once. */
export function follow(path, signal, after = () => {}) {
  let mark = "";
  let queue = Promise.resolve();

  async function look() {
    const news = await view(path, [["since", mark]]);
    if (signal.aborted) return;
    const trouble = document.querySelector("#trouble");
    const fault = news.error && faultLine(news.error);
    if (trouble.textContent !== (fault?.textContent ?? "")) trouble.replaceChildren(fault ?? "");
    if (!news.pieces) return;
    mark = news.mark;
    const focused = document.activeElement.id;
    for (const [id, html] of Object.entries(news.pieces)) document.getElementById(id).innerHTML = html;
    document.getElementById(focused)?.focus({ preventScroll: true });
    after(news);
  }

  // One look at a time, so that an old board never replaces a newer one.
  const next = () => (queue = queue.then(look));
  (async function poll() {
    if (signal.aborted) return;
    if (!document.hidden || !mark) await next();
    setTimeout(poll, PAUSE);
  })();
  return next;
}
