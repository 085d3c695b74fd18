// A Web Worker that answers one request at a time. It reports {ready}, then for each {work}, any {progress}, and {reply}.
import { INFO, PACKS, RUNTIME } from "./build.js";
import { startPython } from "./python.js";
import { refusal } from "./replies.js";
import { openStore } from "./store.js";

const base = new URL("..", import.meta.url);
const at = (path) => new URL(path, base).href;

const fetched = new Map();
let lacking; // the packs that the request in hand has wanted and not found

/** Python waits in an import. A request is given up, and made again once the pack is here; only a plugin that is loading waits. */
function fetchPack(name) {
  if (lacking) {
    if (!fetched.has(name)) lacking.add(name);
    return fetched.get(name);
  }
  const request = new XMLHttpRequest();
  request.open("GET", at(PACKS[name]), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}

async function start() {
  const core = fetch(at(PACKS.core));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(at(RUNTIME + name))),
  );
  const options = { core, fetchPack, base: base.pathname, info: INFO, indexURL: at(RUNTIME), createPyodideModule };
  const python = await startPython(loadPyodide, options);
  return { python, store: openStore(`gambeson ${base.pathname}`, python.FS) };
}

function unstored(fault) {
  const why =
    fault?.name === "QuotaExceededError"
      ? "This browser has no room left to store that. Free some space on this device"
      : `This browser will not store anything for this site (${fault?.name}). Allow it to keep site data`;
  return refusal(`${why}, then try again. Nothing was changed.`, 507);
}

async function answer({ python, store }, request) {
  const work = python.work(request.method, request.path);
  postMessage({ work });
  let reported = performance.now();
  function progress(done, total) {
    if (performance.now() - reported < 100) return;
    reported = performance.now();
    postMessage({ progress: done / total });
  }
  function attempt() {
    lacking = new Set();
    const reply = python.answer(request, progress);
    if (lacking.size) throw lacking; // which also undoes a change
    return reply;
  }
  if (work === "change") {
    return store.change(attempt).catch((fault) => {
      if (fault && !(fault instanceof DOMException)) throw fault;
      return unstored(fault);
    });
  }
  await store.refresh().catch(() => {}); // questions are answered even where nothing can be stored
  return attempt();
}

async function answerWithPacks(running, request) {
  try {
    return await answer(running, request);
  } catch (fault) {
    if (fault !== lacking) throw fault;
    for (const name of lacking) {
      const bytes = await fetch(at(PACKS[name])).then((reply) => (reply.ok ? reply.arrayBuffer() : undefined)).catch(() => undefined);
      fetched.set(name, bytes); // without them, Python says what is wrong
    }
    return answerWithPacks(running, request);
  }
}

// Pyodide only warns if its WebAssembly cannot be fetched or compiled, and then waits for ever.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch((fault) => postMessage({ dead: String(fault) }));

const started = start();
started.then(
  () => postMessage({ ready: true }),
  (fault) => postMessage({ dead: String(fault) }),
);

onmessage = async ({ data }) => {
  try {
    postMessage({ reply: await answerWithPacks(await started, data) });
    fetched.clear();
  } catch (fault) {
    console.error(fault);
    const text = "Gambeson failed on this, through no fault of yours. The browser's console says why.";
    // After anything but an exception in Python, the interpreter cannot be trusted.
    postMessage({ reply: refusal(text), dead: fault.name !== "PythonError" && String(fault) });
  }
};
