// Given the manifest, loads Pyodide, then NumPy and Play Life while that starts, and hands the worker over to Python.
// Besides Python's messages, boot.js hears {loaded: bytes}, {started: lock} and {failed: reason}.

const root = new URL("..", import.meta.url);
const nativeFetch = fetch;
const nativeInstantiate = WebAssembly.instantiateStreaming;
const fail = (error) => postMessage({ failed: String(error?.message ?? error) });
const blame = (name) => (error) => {
  throw new Error(`Could not load ${name}: ${error.message}`);
};
const PYODIDE_FILES = /^(pyodide|stdlib)/;

async function get(url) {
  const response = await nativeFetch(new URL(url, root), { priority: "low" });
  if (!response.ok) throw new Error(`the server answered ${response.status}.`);
  return response;
}

// Reads a copy of the body to report progress, and so leaves the response itself free to be streamed.
async function watch(response, size) {
  const reader = response.clone().body.getReader();
  let [loaded, reported] = [0, performance.now()];
  for (let chunk; (chunk = (await reader.read()).value); size -= chunk.length) {
    loaded += chunk.length;
    if (performance.now() - reported < 200) continue; // each report makes the page repaint
    postMessage({ loaded });
    [loaded, reported] = [0, performance.now()];
  }
  postMessage({ loaded });
  if (size) throw new Error("the file is damaged.");
}

// The format is described by write_pack in site/archives.py.
function unpack(bytes, FS, folder) {
  for (let at = 0; at < bytes.length; ) {
    const start = bytes.indexOf(10, at) + 1;
    const [, size, path] = new TextDecoder().decode(bytes.subarray(at, start)).match(/(\d+) (.*)/);
    at = start + Number(size);
    FS.mkdirTree(`${folder}/${path.slice(0, path.lastIndexOf("/"))}`);
    FS.writeFile(`${folder}/${path}`, bytes.subarray(start, at), { canOwn: true });
  }
}

// Large modules are downloaded ahead of their import, so that the worker can answer messages meanwhile.
const prefetched = new Map();
// Starts the download, and when asked again says how it is going: "pending", "done" or, once, "failed".
const modulePrefetcher = (later) => (name) => {
  if (!prefetched.has(name)) {
    const [file, download] = [later[`${name}.zip`], { state: "pending" }];
    prefetched.set(name, download);
    get(file.url)
      .then((response) => response.arrayBuffer())
      .then((zip) => Object.assign(download, { zip, state: zip.byteLength === file.size ? "done" : "failed" }))
      .catch(() => (download.state = "failed"));
  }
  const { state } = prefetched.get(name);
  if (state === "failed") prefetched.delete(name);
  return state;
};

// For OnDemand in site/sitecustomize.py: a module's zip, why it did not come, or nothing if there is no such module.
// An import cannot wait for a promise, and a worker is allowed to block.
const moduleFetcher = (later) => (name) => {
  const file = later[`${name}.zip`];
  if (!file) return;
  if (prefetched.get(name)?.state === "done") return prefetched.get(name).zip;
  try {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
    request.open("GET", new URL(file.url, root), false);
    request.send();
    if (request.status !== 200) throw new Error(`the server answered ${request.status}.`);
    if (request.response.byteLength !== file.size) throw new Error("the file is damaged.");
    return request.response;
  } catch (error) {
    return `Could not load ${name}: ${error.message}`;
  }
};

const COMPILED_BYTES = 8 * 2 ** 20;

// For worker/kernel_store.py: the kernels that earlier visits compiled. Python cannot wait for storage, so they are read
// while it starts. If storage is slow, full or forbidden, Python compiles them again.
function compiledStore(files) {
  const version = Object.values(files).map(({ url }) => url.split("/")[1]).join("");
  const folder = new URL(`compiled/${version}/`, root).href;
  const opened = (async () => caches.open(`playlife-compiled ${root.pathname}`))();
  const stored = (action) => void opened.then(action).catch(() => {});
  const entries = new Map(); // oldest first

  function keep(name, entry) {
    entries.delete(name);
    entries.set(name, entry);
    let size = [...entries.values()].reduce((sum, { length }) => sum + length, 0);
    for (const [oldest, { length }] of entries) {
      if (size <= COMPILED_BYTES) break;
      size -= length;
      entries.delete(oldest);
      stored((cache) => cache.delete(folder + oldest));
    }
  }

  stored(async (cache) => {
    for (const { url } of await cache.keys()) {
      const body = url.startsWith(folder) && (await (await cache.match(url))?.arrayBuffer().catch(() => null));
      if (body) keep(url.slice(folder.length), new Uint8Array(body));
      else await cache.delete(url); // It is unreadable, or from another version of the site.
    }
  });
  return {
    version,
    read: (name) => entries.get(name) ?? new Uint8Array(),
    write(name, entry) {
      if (entry.length > COMPILED_BYTES) return;
      stored((cache) => cache.put(folder + name, new Response(entry)));
      keep(name, entry);
    },
  };
}

async function start({ worker: files, extension: path, device, entry, embedded }) {
  self.compiled = !embedded && compiledStore(files);
  // Pyodide keeps wasm-gc off iOS, where it can crash. Only this tells an iPad from a Mac, and workers lack it.
  navigator.maxTouchPoints = device.touchPoints;
  const responses = {};
  const downloadAll = (names, turn) =>
    names.map((name) => {
      responses[name] = Promise.resolve(turn).then(() => get(files[name].url));
      return responses[name].then((response) => watch(response, files[name].size)).catch(blame(name));
    });
  const names = Object.keys(files);
  const first = downloadAll(names.filter((name) => PYODIDE_FILES.test(name)));
  const rest = downloadAll(names.filter((name) => !PYODIDE_FILES.test(name)), Promise.allSettled(first));

  // Every file is gzip, so that no host need compress it.
  const unpacked = (type, read) => async (name) => {
    const body = async () => (await responses[name]).body.pipeThrough(new DecompressionStream("gzip"));
    return body()
      .then((stream) => read(new Response(stream, { headers: { "Content-Type": type } })))
      .catch(blame(name));
  };
  const script = unpacked("text/javascript", async (file) => import(URL.createObjectURL(await file.blob())));
  const compile = unpacked("application/wasm", (file) => WebAssembly.compileStreaming(file));
  const inflate = unpacked("application/octet-stream", async (file) => new Uint8Array(await file.arrayBuffer()));
  const modules = unpacked("application/json", (file) => file.json())("modules.json");
  const [core, numpy] = ["pyodide.asm.wasm", "numpy.wasm"].map(compile);
  const [stdlib, list, ...packs] = ["stdlib.pack", "pyodide-lock.json", "numpy.pack", "playlife.pack"].map(inflate);

  // Pyodide would fetch its files late, and it waits for ever if its WebAssembly does not load.
  const held = { "stdlib.pack": stdlib, "pyodide-lock.json": list };
  self.fetch = async (url) => new Response(await held[String(url).split("/").at(-1)]);
  WebAssembly.instantiateStreaming = async (_response, imports) => {
    const module = await core;
    return { module, instance: await WebAssembly.instantiate(module, imports).catch(fail) };
  };

  const python = Promise.all([script("pyodide.mjs"), script("pyodide.asm.mjs")]).then(([loader, runtime]) =>
    loader.loadPyodide({ indexURL: root.href, stdLibURL: "stdlib.pack", createPyodideModule: runtime.default }),
  );
  [self.pyodide] = await Promise.all([python, core, numpy, stdlib, list, modules, ...packs, ...first, ...rest]);
  self.fetch = nativeFetch;
  self.fetchModule = moduleFetcher(await modules);
  self.prefetchModule = modulePrefetcher(await modules);
  WebAssembly.instantiateStreaming = nativeInstantiate;

  for (const pack of packs) unpack(await pack, pyodide.FS, path.slice(0, path.indexOf("/numpy/")));
  const linker = pyodide._module;
  const exports = await linker.loadWebAssemblyModule(await numpy, { loadAsync: true, nodelete: true }, path, {});
  linker.newDSO(path, undefined, exports).global = false;
  pyodide.pyimport("os").environ.set("PLAYLIFE_DEVICE", JSON.stringify(device)); // for memory.py
  pyodide.runPython(`import js; from ${entry} import main; main()`); // OnDemand fetches nothing until js is imported
  pyodide.runPython("import gc; gc.freeze(); gc.enable()"); // the collector need never look through the modules
  pyodide._api.on_fatal = fail;
  postMessage({ started: await lock });
}

// Held for as long as this worker lives, however busy it is. Plain HTTP and blocked storage have no locks.
const lock = new Promise((resolve) => {
  const name = `playlife-worker-${Math.random()}`;
  const hold = () => new Promise(() => resolve(name));
  if (navigator.locks) navigator.locks.request(name, hold).catch(() => resolve(""));
  else resolve("");
});

onmessage = ({ data: manifest }) => {
  onmessage = null;
  start(manifest).catch(fail);
};
