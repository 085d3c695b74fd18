// The sandbox's worker. It is given every file that it needs, since it can fetch none.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { startPython } from "static/python.js";
import { refusal } from "static/replies.js";

const HERE = "https://rule.invalid/";
let python;

async function start({ wasm, stdlib, packs, info }) {
  const given = { "pyodide.asm.wasm": wasm, "python_stdlib.zip": stdlib };
  const network = fetch;
  self.fetch = async (address) => new Response(given[String(address).slice(HERE.length)], { headers: { "content-type": "application/wasm" } });
  self.importScripts = () => {
    throw new Error("This is how Pyodide knows a worker that it can run in.");
  };
  const { loadPyodide } = await import("pyodide/pyodide.mjs");
  const core = Promise.resolve(new Response(packs.core));
  python = await startPython(loadPyodide, { core, fetchPack: (name) => packs[name], base: "/", info, indexURL: HERE, createPyodideModule });
  self.fetch = network;
  python.run("from gambeson.browser.trial import located, try_out");
  return {};
}

function answer(request) {
  try {
    return { reply: python.answer(request) };
  } catch (error) {
    if (error.name !== "PythonError") throw error;
    const fault = JSON.parse(python.run("json.dumps(located(sys.last_exc))"));
    return { fault, reply: refusal(fault.text) };
  }
}

onmessage = async ({ data: { files, code, request } }) => {
  try {
    postMessage(files ? await start(files) : request ? answer(request) : JSON.parse(python.run("lambda code: try_out(adapter, code)")(code)));
  } catch (error) {
    postMessage({ fault: { text: `Python stopped: ${error.message}` }, reply: refusal("Python stopped.") });
  }
};
