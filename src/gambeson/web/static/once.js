// Sending an action so that it applies once, however often it is tapped or resent.
import { newKey, post, UNREACHABLE } from "./ask.js";

const DOUBLE_TAP = 400;
let last = {};

/** The same action keeps its key while it is on its way, just after it was tapped, or if no reply came. */
export async function send(path, body) {
  const what = path + JSON.stringify(body);
  const again = (what === last.what && !last.answered) || (path === last.path && performance.now() - last.at < DOUBLE_TAP);
  const mine = (last = again ? last : { path, what, key: newKey(), at: performance.now() });
  let reply = await post(path, { ...body, key: mine.key });
  if (reply.error === UNREACHABLE) reply = await post(path, { ...body, key: mine.key });
  mine.answered = reply.error !== UNREACHABLE;
  return reply;
}

// A key that is held down acts once too.
document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());

// An action moves things about, so a double tap's second half could land on a different button.
let tap = {};
document.addEventListener(
  "click",
  (event) => {
    const near = Math.hypot(event.clientX - tap.clientX, event.clientY - tap.clientY) < 24;
    if (event.detail && near && event.timeStamp - tap.timeStamp < DOUBLE_TAP) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target.closest("button[data-act], [data-act] .primary, button.pick")) tap = event;
  },
  true,
);
