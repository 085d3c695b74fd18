// Starting Python from packs. A pack is gzip of a line of JSON, [[path, size], ...], and then those files.

function unpack(FS, bytes) {
  let at = bytes.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(at, (at += size)), { canOwn: true });
  }
}

const GLUE = `
import json, sys, traceback
sys.dont_write_bytecode = True
from gambeson.browser.packs import PackFinder

build = json.loads(open("/app/build.json", encoding="utf-8").read())
sys.meta_path.append(PackFinder(build["modules"], lambda name: (got := fetch(name)) and got.to_bytes(), unpack))
from gambeson.browser.adapter import Adapter

adapter = Adapter(base, build["plugins"], build["gear"])

def answer(method, path, query, body, progress):
    return adapter.answer(method, path, query, body.to_bytes() if body else b"", progress or None)
`;

function bytesOf(proxy) {
  const buffer = proxy.getBuffer();
  const bytes = buffer.data.slice();
  buffer.release();
  return bytes;
}

/** `core` is a promise of the first pack's Response. `fetchPack(name)` gives any other's bytes at once, or nothing. */
export async function startPython(loadPyodide, { core, fetchPack, base, ...options }) {
  const files = core.then(({ body }) => new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  const pyodide = await loadPyodide({
    ...options,
    packageBaseUrl: options.indexURL,
    lockFileContents: { info: options.info, packages: {} },
    env: { GAMBESON_HOME: "/kept", PYTHONPATH: `/app:/lib/python${options.info.python.replace(/\.\d+$/, "")}`, PYDANTIC_DISABLE_PLUGINS: "1" },
    fsInit: async (FS) => unpack(FS, new Uint8Array(await files)),
  });
  const globals = pyodide.toPy({ base, fetch: fetchPack, unpack: (bytes) => unpack(pyodide.FS, bytesOf(bytes)) });
  const run = (code) => pyodide.runPython(code, { globals });
  run(GLUE);
  const [work, call] = [run("adapter.work"), run("answer")];

  function answer({ method, path, query, body }, progress) {
    const reply = call(method, path, query, body, progress);
    const [bytes, media, status, location] = reply.toJs({ depth: 1 });
    const plain = { body: bytesOf(bytes), media, status, location };
    for (const proxy of [bytes, reply]) proxy.destroy();
    return plain;
  }
  return { FS: pyodide.FS, run, work, answer };
}
