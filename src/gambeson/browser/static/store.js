// The user's files: kept in IndexedDB, and mirrored in Python's file system.
// A change runs inside one transaction, which the browser lets only one tab hold at a time.

const FOLDERS = ["/kept/data", "/kept/config"];
const CLOCK_STEP = 2000; // milliseconds within which two writes may get the same time

const done = (request) =>
  new Promise((resolve, reject) => {
    request[request instanceof IDBTransaction ? "oncomplete" : "onsuccess"] = () => resolve(request.result);
    request[request instanceof IDBTransaction ? "onabort" : "onerror"] = () => reject(request.error);
  });

function* filesIn(FS, folder) {
  for (const name of FS.readdir(folder).filter((each) => each !== "." && each !== "..")) {
    const path = `${folder}/${name}`;
    const { mode, mtime } = FS.stat(path);
    if (FS.isDir(mode)) yield* filesIn(FS, path);
    else yield [path, mtime.getTime()];
  }
}

/** In the database, `files` has the bytes at each path, and `index` has one record: {path: {time, edition}}. */
export function openStore(name, FS) {
  let connection;
  let mirrored = {};
  for (const folder of FOLDERS) FS.mkdirTree(folder);
  const here = () => FOLDERS.flatMap((folder) => [...filesIn(FS, folder)]);

  async function begin(mode) {
    if (!connection) {
      const opening = indexedDB.open(name, 1);
      opening.onupgradeneeded = () => ["files", "index"].forEach((each) => opening.result.createObjectStore(each));
      connection = await done(opening);
      connection.onclose = connection.onversionchange = ({ target }) => (target.close(), (connection = null));
    }
    return connection.transaction(["files", "index"], mode, { durability: "strict" });
  }

  async function pull(transaction) {
    const index = (await done(transaction.objectStore("index").get(0))) ?? {};
    const stale = (path) => mirrored[path]?.edition !== index[path]?.edition;
    const paths = Object.keys(index).filter(stale);
    const contents = await Promise.all(paths.map((path) => done(transaction.objectStore("files").get(path))));
    for (const path of Object.keys(mirrored).filter(stale)) FS.unlink(path);
    paths.forEach((path, n) => {
      FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      FS.writeFile(path, contents[n], { canOwn: true });
      FS.utime(path, index[path].time, index[path].time);
    });
    mirrored = index;
  }

  function push(transaction) {
    const [files, index] = [transaction.objectStore("files"), {}];
    for (const [path, time] of here()) {
      const same = mirrored[path]?.time === time && Math.abs(Date.now() - time) > CLOCK_STEP;
      index[path] = same ? mirrored[path] : { time, edition: Math.random() };
      if (!same) files.put(FS.readFile(path), path);
    }
    for (const path in mirrored) if (!(path in index)) files.delete(path);
    transaction.objectStore("index").put(index, 0);
    mirrored = index;
  }

  return {
    /** Bring the mirror up to date. The transaction must end before long work begins, or every change would wait for that. */
    async refresh() {
      const transaction = await begin("readonly");
      await Promise.all([pull(transaction), done(transaction)]);
    },

    /** What `act` gives, once all that it wrote is on disk. If that fails, none of it is kept. */
    async change(act) {
      const transaction = await begin("readwrite");
      const stored = done(transaction);
      try {
        await pull(transaction);
        const result = act();
        push(transaction);
        await stored;
        return result;
      } catch (fault) {
        stored.catch(() => {});
        for (const [path] of here()) FS.unlink(path);
        mirrored = {};
        try {
          transaction.abort();
        } catch {
          // It has ended already.
        }
        throw fault;
      }
    },
  };
}
