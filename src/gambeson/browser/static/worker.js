// A Web Worker that answers one request at a time. It reports {ready}, then for each {work}, any {progress}, and {reply}.
import { INFO, PACKS, RUNTIME } from "./build.js";
import { startPython } from "./python.js";
import { refusal } from "./replies.js";
import { openStore } from "./store.js";

const base = new URL("..", import.meta.url);
const at = (path) => new URL(path, base).href;

/** Python waits in an import, so this cannot be `fetch`. */
function fetchPack(name) {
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
  if (work === "change") {
    return store.change(() => python.answer(request)).catch((fault) => {
      if (fault && !(fault instanceof DOMException)) throw fault;
      return unstored(fault);
    });
  }
  await store.refresh().catch(() => {}); // questions are answered even where nothing can be stored
  return python.answer(request, progress);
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
    postMessage({ reply: await answer(await started, data) });
  } catch (fault) {
    console.error(fault);
    const text = "Gambeson failed on this, through no fault of yours. The browser's console says why.";
    // After anything but an exception in Python, the interpreter cannot be trusted.
    postMessage({ reply: refusal(text), dead: fault.name !== "PythonError" && String(fault) });
  }
};
