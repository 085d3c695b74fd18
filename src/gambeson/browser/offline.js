// The service worker: one whole version of the site, kept for use offline. It never touches the user's data.
// The build puts in front of this: VERSION, FILES ({path: its hash}) and PAGES (the first steps of their addresses).
// A new version waits until every window of the old one is closed, so a page never changes under a fight.

const { scope } = registration;
const PREFIX = `gambeson ${scope} `;
const CACHE = PREFIX + VERSION;

// The hash refuses a site that is half uploaded. Some hosts add to HTML, so that has none.
async function keep(cache, path) {
  const reply = await fetch(path || "./", { cache: "no-cache", integrity: FILES[path] });
  if (!reply.ok) throw new Error(`${path}: ${reply.status}`);
  // A copy forgets any redirect, which a page may not be given.
  await cache.put(scope + path, new Response(reply.body, reply));
}

oninstall = (event) => event.waitUntil(caches.open(CACHE).then((cache) => Promise.all(Object.keys(FILES).map((path) => keep(cache, path)))));

async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await clients.claim();
}

onactivate = (event) => event.waitUntil(takeOver());

/** The Your data page asks for the new version. It gets it if no other window is open. */
onmessage = async ({ ports }) => {
  const windows = await clients.matchAll({ includeUncontrolled: true });
  const alone = windows.filter(({ url, frameType }) => url.startsWith(scope) && frameType !== "nested").length <= 1;
  ports[0].postMessage(alone);
  if (alone) skipWaiting();
};

async function kept(request, path) {
  const cache = await caches.open(CACHE);
  if (path in FILES) return (await cache.match(scope + path)) ?? fetch(request);
  const shell = await cache.match(`${scope}shell.html`);
  if (!shell) return fetch(request);
  const page = (await shell.text()).replace(/<base href="[^"]*">/, () => `<base href="${scope}">`);
  return new Response(page, { headers: { "content-type": "text/html; charset=utf-8" } });
}

// Whatever else is hosted in this folder is left alone.
onfetch = (event) => {
  const { request } = event;
  const path = request.url.split(/[?#]/)[0].slice(scope.length);
  const isPage = request.mode === "navigate" && PAGES.includes(path.split("/")[0]);
  if (request.url.startsWith(scope) && (path in FILES || isPage)) event.respondWith(kept(request, path));
};
