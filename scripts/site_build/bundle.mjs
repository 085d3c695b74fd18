// Bundles what comes from npm, and the sandbox, which can fetch nothing. Prints the scripts as JSON.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const job = JSON.parse(readFileSync(0, "utf-8"));
const esbuild = createRequire(join(job.cache, "any.js"))("esbuild");
const common = { bundle: true, minify: true, write: false, nodePaths: [join(job.cache, "node_modules")], logLevel: "error" };

// In the sandbox, the pages' scripts get its transport, and it gets theirs under the name "static/".
const sandboxed = {
  name: "sandboxed",
  setup(build) {
    build.onResolve({ filter: /^\.\/transport\.js$/ }, () => ({ path: join(job.sandbox, "transport.js") }));
    build.onResolve({ filter: /^\.\/(codemirror|worker|host|write|pool|notices|store)\.js$/ }, ({ path }) => ({ path, external: true }));
  },
};
const inSandbox = { alias: { static: job.static }, external: ["node:*", "ws"], plugins: [sandboxed] };

const vega = `import embed from "vega-embed"; window.vegaEmbed = embed;`;
const codemirror = `
  export { basicSetup, EditorView } from "codemirror";
  export { indentWithTab } from "@codemirror/commands";
  export { python } from "@codemirror/lang-python";
  export { indentUnit, syntaxHighlighting } from "@codemirror/language";
  export { setDiagnostics } from "@codemirror/lint";
  export { keymap } from "@codemirror/view";
  export { classHighlighter } from "@lezer/highlight";`;

const builds = {
  vega: { stdin: { contents: vega, resolveDir: job.cache } },
  codemirror: { stdin: { contents: codemirror, resolveDir: job.cache }, format: "esm" },
  frame: { ...inSandbox, entryPoints: [join(job.sandbox, "frame.js")], inject: [join(job.sandbox, "address.js")] },
  worker: { ...inSandbox, entryPoints: [join(job.sandbox, "runner.js")], keepNames: true, define: { "import.meta.url": '"https://rule.invalid/"' } },
};
const bundles = {};
for (const [name, options] of Object.entries(builds)) bundles[name] = (await esbuild.build({ ...common, ...options })).outputFiles[0].text;
console.log(JSON.stringify(bundles));
