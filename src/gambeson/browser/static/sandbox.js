// Starting a sandbox (see browser/sandbox/). It is told only the code to run, and all that it says is taken as text.
import { INFO, PACKS, RUNTIME } from "./build.js";

async function bytesAt(path) {
  const reply = await fetch(new URL(path, document.baseURI));
  if (!reply.ok) throw new Error(`${path}: ${reply.status}`);
  return reply.arrayBuffer();
}

async function files() {
  const packs = Object.entries(PACKS).map(async ([name, path]) => [name, await bytesAt(path)]);
  const [wasm, stdlib, ...named] = await Promise.all([bytesAt(`${RUNTIME}pyodide.asm.wasm`), bytesAt(`${RUNTIME}python_stdlib.zip`), ...packs]);
  return { wasm, stdlib, packs: Object.fromEntries(named), info: INFO };
}

/** A hidden frame in `place`, with Python starting in it. It serves for one `run`; removing it ends whatever it does. */
export function openSandbox(place) {
  const frame = Object.assign(document.createElement("iframe"), { src: "sandbox.html", title: "The rule at work", hidden: true });
  const { port1, port2 } = new MessageChannel();
  const loaded = new Promise((resolve) => (frame.onload = resolve));
  place.append(frame);
  const given = Promise.all([files(), loaded]).then(([files]) => {
    frame.contentWindow?.frames[0].postMessage({ files, scheme: document.documentElement.dataset.scheme }, "*", [port2]);
  });
  given.catch(() => {});
  return {
    frame,
    close: () => (port1.close(), frame.remove()),
    async run(message, hear) {
      await given;
      port1.onmessage = ({ data }) => hear(data);
      port1.postMessage(message);
    },
  };
}
