// Sending an action so that it applies once, however often it is tapped or resent.
import { newKey, post, UNREACHABLE } from "./ask.js";

// Milliseconds within which a second tap is a slip. Undo and redo are often meant several times over.
const SLIP = 900;
const QUICK_SLIP = 300;
let last = {};

/** The same command is the same action while it is on its way, if no reply came, or just after it with nothing touched between. */
export async function send(path, body) {
  const slip = /\/(undo|redo)$/.test(path) ? QUICK_SLIP : SLIP;
  const same = path === last.path && JSON.stringify(body) === JSON.stringify(last.body);
  const slipped = !last.touched && !last.refused && performance.now() - last.answeredAt < slip;
  const mine = (last = same && (!last.answeredAt || slipped) ? last : { path, body, key: newKey() });
  const once = () => post(path, { ...mine.body, key: mine.key });
  let reply = await once();
  if (reply.error === UNREACHABLE) reply = await once();
  if (reply.error !== UNREACHABLE) Object.assign(mine, { answeredAt: mine.answeredAt ?? performance.now(), refused: Boolean(reply.error) });
  return reply;
}

document.addEventListener("input", () => (last.touched = true));
// A key that is held down acts once too.
document.addEventListener("keydown", (event) => event.key === "Enter" && event.repeat && event.preventDefault());

// An action moves things about, so a second tap could land on something else.
let tap = {};
document.addEventListener(
  "click",
  (event) => {
    const near = event.detail && Math.hypot(event.clientX - tap.x, event.clientY - tap.y) < 24;
    if (near && event.timeStamp < tap.until) {
      event.preventDefault();
      return event.stopPropagation();
    }
    const button = event.target.closest("button");
    if (button !== tap.button) last.touched = true;
    const moves = button?.matches(".pick, #panel button[data-act], .result + .pinned button");
    tap = { button, x: event.clientX, y: event.clientY, until: moves ? event.timeStamp + QUICK_SLIP : 0 };
  },
  true,
);
