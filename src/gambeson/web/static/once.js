// Sending an action so that it applies once, however often it is tapped or resent.
import { newKey, post, UNREACHABLE } from "./ask.js";

// Milliseconds within which a second tap is a slip. Undo and redo are often meant several times over.
const SLIP = 1200;
const QUICK_SLIP = 300;
let last = {};

/** The same command is the same action while it is on its way, if no reply came, or just after it with nothing touched between. */
export async function send(path, body) {
  const slip = /\/(undo|redo)$/.test(path) ? QUICK_SLIP : SLIP;
  const unsure = !last.answeredAt && JSON.stringify(body) === JSON.stringify(last.body);
  const slipped = !last.touched && !last.refused && performance.now() - last.answeredAt < slip;
  const mine = (last = path === last.path && (unsure || slipped) ? last : { path, body, key: newKey() });
  const once = () => post(path, { ...mine.body, key: mine.key });
  let reply = await once();
  if (reply.error === UNREACHABLE) reply = await once();
  if (reply.error !== UNREACHABLE) Object.assign(mine, { answeredAt: mine.answeredAt ?? performance.now(), refused: Boolean(reply.error) });
  return reply;
}

document.addEventListener("input", () => (last.touched = true));
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") last.touched = true;
  else if (event.repeat) event.preventDefault(); // a key that is held down acts once too
});

// An action moves things about, so a second tap could land on a different button.
let tap = {};
document.addEventListener(
  "click",
  (event) => {
    if (!event.detail) return;
    const near = Math.hypot(event.clientX - tap.x, event.clientY - tap.y) < 24;
    if (near && event.timeStamp < tap.until) {
      event.preventDefault();
      return event.stopPropagation();
    }
    if (!near && !event.target.closest("button[data-act], [data-act] .primary")) last.touched = true;
    const quick = event.target.closest("[data-act=undo], [data-act=redo], button.pick");
    const acts = quick ?? event.target.closest("button[data-act], [data-act] .primary");
    tap = acts ? { x: event.clientX, y: event.clientY, until: event.timeStamp + (quick ? QUICK_SLIP : SLIP) } : {};
  },
  true,
);
document.addEventListener("input", () => (tap = {}));
