// Loads Pyodide, NumPy and Play Life side by side, then hands the worker over to Python.
// Besides Python's messages, boot.js hears {loaded: bytes}, {started: true} and {failed: reason}.

const root = new URL("..", import.meta.url);
const nativeFetch = fetch;
const nativeInstantiate = WebAssembly.instantiateStreaming;
const fail = (error) => postMessage({ failed: String(error?.message ?? error) });
const blame = (name) => (error) => {
  throw new Error(`Could not load ${name}: ${error.message}`);
};

async function get(url, options) {
  const response = await nativeFetch(new URL(url, root), options);
  if (!response.ok) throw new Error(`the server answered ${response.status}.`);
  return response;
}

// Reads a copy of the body to report progress, and so leaves the response itself free to be streamed.
async function watch(response, size) {
  const reader = response.clone().body.getReader();
  for (let chunk; (chunk = (await reader.read()).value); size -= chunk.length) {
    postMessage({ loaded: chunk.length });
  }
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

async function start(files) {
  const responses = {};
  const downloads = [];
  for (const [name, { url, size }] of Object.entries(files)) {
    if (name.endsWith(".mjs")) continue;
    responses[name] = get(url);
    downloads.push(responses[name].then((response) => watch(response, size)).catch(blame(name)));
  }
  const script = async (name) => {
    const module = await import(new URL(files[name].url, root)).catch(blame(name));
    postMessage({ loaded: files[name].size });
    return module;
  };
  const inflate = async (name) => {
    const stream = (await responses[name]).body.pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  };

  // Pyodide would fetch its files late, and it waits for ever if its WebAssembly does not load.
  self.fetch = (url) => responses[String(url).split("/").at(-1)];
  WebAssembly.instantiateStreaming = async (response, imports) => {
    let wasm = await response;
    const headers = { "Content-Type": "application/wasm" }; // which not every host sends
    if (wasm.headers.get("Content-Type") !== headers["Content-Type"]) wasm = new Response(wasm.body, { headers });
    return nativeInstantiate(wasm, imports).catch(blame("pyodide.asm.wasm")).catch(fail);
  };
  const python = Promise.all([script("pyodide.mjs"), script("pyodide.asm.mjs")]).then(([loader, core]) =>
    loader.loadPyodide({ indexURL: root.href, stdLibURL: "stdlib.zip", createPyodideModule: core.default }),
  );
  const packs = Promise.all(["numpy.pack", "playlife.pack"].map((name) => inflate(name).catch(blame(name))));
  [self.pyodide] = await Promise.all([python, packs, ...downloads]);
  self.fetch = nativeFetch;
  WebAssembly.instantiateStreaming = nativeInstantiate;

  const folder = pyodide.runPython("import sys; next(p for p in sys.path if p.endswith('site-packages'))");
  for (const pack of await packs) unpack(pack, pyodide.FS, folder);
  pyodide.runPython("from playlife.worker.main import main; main()");
  postMessage({ started: true });
}

get("runtime/manifest.json", { cache: "no-cache" })
  .then((response) => response.json())
  .catch(blame("manifest.json"))
  .then((manifest) => start(manifest.worker))
  .catch(fail);
