// On the Your data page: whether the browser keeps the data, whether the site works offline, and its new version.
import { say } from "./ask.js";

const { storage, serviceWorker } = navigator;
const registered = async () => serviceWorker?.getRegistration(document.baseURI).catch(() => undefined);

function offlineText(registration) {
  if (!serviceWorker) return "It cannot work offline here: that needs HTTPS, and a window that is not private.";
  if (!registration?.active) return "It is not ready to work offline yet. Stay online with this page open.";
  const ready = "It works offline. Your browser's menu can add it to the home screen.";
  return registration.waiting ? `${ready} A new version is ready: it starts once every window of this one is closed.` : ready;
}

export default function start(signal) {
  const [room, persisted, offline, persist, update] = ["room", "persisted", "offline", "persist", "update"].map((id) => document.getElementById(id));

  async function look() {
    const [space, safe, registration] = await Promise.all([storage?.estimate?.().catch(() => null), storage?.persisted?.(), registered()]);
    room.textContent = space ? `With the app itself it takes ${Math.ceil(space.usage / 1e6)} MB.` : "";
    persisted.className = safe ? "done" : "warning";
    persisted.textContent = safe
      ? "The browser has promised to keep it until you clear it."
      : "The browser has not promised to keep it. Adding the site to your home screen or bookmarks often earns that. Download a copy after each game.";
    offline.textContent = offlineText(registration);
    [persist.hidden, update.hidden] = [safe || !storage?.persist, !(registration?.active && registration.waiting)];
    if (!signal.aborted) setTimeout(look, 1000);
  }

  persist.onclick = async () => say((await storage.persist()) ? "It will." : "The browser refused.");
  update.onclick = async () => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data: alone }) => alone || say("Close Gambeson's other windows first, so that none changes while in use.");
    serviceWorker.addEventListener("controllerchange", () => location.reload(), { signal });
    (await registered()).waiting.postMessage("update", [port2]);
  };
  registered().then((registration) => registration?.update().catch(() => {}));
  look();
}
