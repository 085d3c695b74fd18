// A few workers, started as they are needed, so that long work holds up nothing else and can be stopped.
import { refusal } from "./replies.js";

const MOST = 3;
const PATIENCE = 400; // milliseconds to wait for a busy worker before another is started
const GRACE = 1000; // for unwanted work to end by itself, which is cheaper than starting a worker again

const workers = new Set();
const waiting = [];
let watching;

/** Tells of `ready`, `stored` (a change), `failed` (no worker starts), and `work` (see `longJobs`). */
export const news = new EventTarget();
const tell = (name) => news.dispatchEvent(new Event(name));

const stoppable = (job) => job?.work === "question" || job?.work === "study";

/** What is being worked on and may be stopped: each has `began`, and perhaps `progress` from 0 to 1. */
export const longJobs = () => [...workers].map(({ job }) => job).filter((job) => stoppable(job) && !job.signal?.aborted);

function retire(worker) {
  worker.terminate();
  workers.delete(worker);
}

function hear(worker, { ready, work, progress, reply, dead }) {
  const { job } = worker;
  if (!workers.has(worker)) return;
  if (dead) retire(worker);
  if (dead && !worker.ready) {
    if (workers.size) return;
    for (const each of waiting.splice(0)) each.reject(new Error(dead));
    watching = clearInterval(watching);
    return tell("failed");
  }
  if (ready) (worker.ready = true), tell("ready");
  if (work) job.work = work;
  if (progress) job.progress = progress;
  if (reply) {
    worker.job = null;
    job.resolve(reply);
    if (job.work === "change" && reply.status === 200) tell("stored");
  }
  dispatch();
}

export function addWorker() {
  if (workers.size >= MOST) return;
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => hear(worker, data);
  worker.onerror = ({ message }) => hear(worker, { dead: message ?? "no worker", reply: worker.job && refusal(message) });
  workers.add(worker);
}

function dispatch() {
  for (const worker of workers) {
    if (!worker.ready || worker.job || !waiting.length) continue;
    worker.job = Object.assign(waiting.shift(), { began: performance.now() });
    worker.postMessage(worker.job.request);
  }
  if (waiting.length && !workers.size) addWorker();
  if (waiting.length || [...workers].some(({ job }) => job)) watching ??= setInterval(watch, 100);
}

function watch() {
  const now = performance.now();
  for (const worker of workers) if (stoppable(worker.job) && now - worker.job.withdrawn > GRACE) retire(worker);
  // One is kept free beside long work, so that the table never waits for it.
  if ([...workers].every(({ job }) => now - job?.began > PATIENCE)) addWorker();
  if (!waiting.length && [...workers].every(({ job }) => !job)) watching = clearInterval(watching);
  tell("work");
}

export function stopLongJobs() {
  const stopping = longJobs();
  for (const worker of workers) if (stopping.includes(worker.job)) retire(worker);
  for (const job of stopping) job.resolve(refusal("Stopped. Change the question, or reload, to ask again.", 408));
}

export const ask = (request, signal) =>
  new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const job = { request, signal, resolve, reject };
    signal?.addEventListener("abort", () => {
      job.withdrawn = performance.now();
      if (waiting.includes(job)) waiting.splice(waiting.indexOf(job), 1);
      reject(signal.reason);
    });
    waiting.push(job);
    dispatch();
  });
