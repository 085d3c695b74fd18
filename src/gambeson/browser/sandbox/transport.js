// Takes the place of transport.js in the sandbox: one worker, which runs the visitor's code.
import { requester } from "static/replies.js";

const worker = new Worker(URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" })));
let queue = Promise.resolve();

/** The worker's answer, unless the message is withdrawn before its turn. */
export function call(message, signal) {
  const answer = queue.then(async () => {
    signal?.throwIfAborted();
    worker.postMessage(message);
    const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
    if (data.fault) dispatchEvent(new CustomEvent("fault", { detail: data.fault }));
    return data;
  });
  queue = answer.catch(() => {});
  return answer;
}

/** The visitor's code wrote this text. The policy stops its scripts and fetches, but not a hint to connect. */
function disarmed(body) {
  let text = typeof body === "string" ? body : new TextDecoder().decode(body);
  try {
    text = JSON.stringify(JSON.parse(text)); // which undoes any escape of <
  } catch {
    // It is a whole page.
  }
  return text
    .replaceAll("static/icons.svg#", "#")
    .replaceAll("static/icon.svg", "data:,")
    .replace(/<(link|meta|base|i?frame|fencedframe|object|embed)\b/gi, "<wbr ");
}

export const request = requester(async (message, signal) => {
  const { reply } = await call({ request: message }, signal);
  return { ...reply, body: disarmed(reply.body) };
});

export const UNREACHABLE = "The rule has stopped. Run it again.";
