// Calls a function of this folder under Pyodide. Standard input is the job; the result is printed last, as JSON.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const { cache, mounts, call, given } = JSON.parse(readFileSync(0, "utf-8"));
const { loadPyodide } = await import(pathToFileURL(join(cache, "node_modules/pyodide/pyodide.mjs")));
// Bytecode with line numbers but no columns is a good deal smaller.
const pyodide = await loadPyodide({ env: { GAMBESON_HOME: "/kept", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" } });
for (const [inside, outside] of Object.entries(mounts)) pyodide.mountNodeFS(inside, outside);
const module = call.split(".")[0];
try {
  const globals = pyodide.toPy({ given });
  console.log(pyodide.runPython(`import json, sys\nsys.path.append("/build/")\nimport ${module}\njson.dumps(${call}(*given))`, { globals }));
} catch (fault) {
  console.error(fault.message);
  process.exitCode = 1;
}
