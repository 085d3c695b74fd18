// The rule editor. Code runs only when Run is pressed, and only in a sandbox.
import { save } from "./app.js";
import { say } from "./ask.js";
import * as cm from "./codemirror.js";
import { store, stored } from "./memory.js";
import { packed, unpacked } from "./packing.js";
import { openSandbox } from "./sandbox.js";

const find = (id) => document.getElementById(id);

export default async function start(signal) {
  const [examples, stop, said, trial, idle] = ["examples", "stop", "said", "trial", "idle"].map(find);
  let running, next, question;
  const code = () => editor.state.doc.toString();

  function tell(text, className = "fault") {
    said.replaceChildren(text ? Object.assign(document.createElement("p"), { className, textContent: text }) : "");
  }

  function pointAt(fault) {
    const { doc } = editor.state;
    const line = Number.isInteger(fault.line) && doc.line(Math.max(1, Math.min(fault.line, doc.lines)));
    const message = String(fault.text).slice(0, 2000);
    tell(line ? `Line ${line.number}: ${message}` : message);
    if (!line) return;
    const marks = cm.setDiagnostics(editor.state, [{ from: line.from, to: line.to, severity: "error", message }]);
    editor.dispatch(marks, { selection: { anchor: line.from }, scrollIntoView: true });
  }

  function halt() {
    running?.close();
    running = null;
    [stop.hidden, idle.hidden] = [true, false];
  }

  function hear(message) {
    if (message.question) question = String(message.question);
    if (message.shown) tell("");
    if (message.fault) pointAt(message.fault);
    if (message.shown || message.fault) next ??= openSandbox(trial); // ready for the next run
    if (message.shown) [running.frame.hidden, idle.hidden, running.shown] = [false, true, true];
    else if (message.fault && !running.shown) halt();
  }

  function run() {
    halt();
    editor.dispatch(cm.setDiagnostics(editor.state, []));
    find("stranger").hidden = true;
    tell("Running…", "done");
    [running, next, stop.hidden] = [next ?? openSandbox(trial), null, false];
    running.run({ code: code(), question }, hear).catch(() => (halt(), tell("The sandbox could not be downloaded. Go online and run it again.")));
    return true;
  }

  /** What is typed is kept as the visitor's draft. Opening an example or a link leaves the draft alone. */
  function typed({ docChanged, transactions }) {
    if (!docChanged || transactions.some((each) => each.isUserEvent("open"))) return;
    if (!store("draft", code())) tell("This browser will not keep your draft. Download it.");
    next ??= openSandbox(trial); // so that Python has started by the time Run is pressed
    offerDraft();
    examples.value = "draft";
    if (location.hash) history.replaceState(history.state, "", location.pathname);
  }

  function offerDraft() {
    const option = examples.querySelector("[value=draft]");
    option.dataset.code = stored("draft", "");
    option.hidden = option.disabled = !option.dataset.code;
  }

  function open(text) {
    halt();
    tell("");
    editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: text }, userEvent: "open" });
  }

  async function openLink() {
    const link = new URLSearchParams(location.hash.slice(1));
    if (!link.has("code")) return;
    try {
      open(await unpacked(link.get("code")));
    } catch {
      return tell("This link is damaged or cut short, so its rule cannot be shown. Ask for it again.");
    }
    [question, examples.value, find("stranger").hidden] = [link.get("question"), "link", false];
  }

  async function copyLink() {
    const link = new URLSearchParams({ code: await packed(code()), ...(question && { question }) });
    history.replaceState(history.state, "", `${location.pathname}#${link}`);
    try {
      await navigator.clipboard.writeText(location.href);
      say("The link is copied. It carries the rule.");
    } catch {
      prompt("Copy this link:", location.href);
    }
  }

  const editor = new cm.EditorView({
    parent: find("code"),
    extensions: [
      cm.keymap.of([{ key: "Mod-Enter", run }, cm.indentWithTab]),
      cm.basicSetup,
      cm.python(),
      cm.EditorView.lineWrapping,
      cm.indentUnit.of("    "),
      cm.syntaxHighlighting(cm.classHighlighter),
      cm.EditorView.contentAttributes.of({ "aria-label": "The rule, in Python", tabindex: "0" }),
      cm.EditorView.updateListener.of(typed),
    ],
  });

  find("run").onclick = run;
  find("share").onclick = copyLink;
  find("keep").onclick = () => save(new Blob([code()]), "rule.py");
  stop.onclick = () => (halt(), tell("Stopped.", "warning"));
  examples.onchange = () => (open(examples.selectedOptions[0].dataset.code), (find("stranger").hidden = true));
  signal.addEventListener("abort", () => editor.destroy());

  offerDraft();
  if (stored("draft", "")) examples.value = "draft";
  open(examples.selectedOptions[0].dataset.code ?? "");
  await openLink();
}
