// Starts both Pythons at once, Pyodide in a worker and PyScript's MicroPython here, and joins them.
// It imports nothing up front, so that it can always say why something else did not load.

const root = new URL("..", import.meta.url);
const element = (id) => document.getElementById(id);
const add = (tag, properties) => document.head.appendChild(Object.assign(document.createElement(tag), properties));

let worker;

function fail(error) {
  if (document.documentElement.dataset.engine === "failed") return; // the first reason is the cause
  document.documentElement.dataset.engine = "failed";
  worker?.terminate();
  const reason = String(error?.message ?? error).trim();
  if (reason.includes("\n")) console.error(reason); // a traceback, whose last line says enough here
  element("failure-reason").textContent = reason.split("\n").at(-1);
  element("failure").hidden = false;
  element("retry").onclick = () => location.reload();
}

let loaded = 0;
let total = 0;
function progress(bytes) {
  loaded += bytes;
  if (!total) return;
  // The last tenth of the bar stands for starting Python, which follows the download.
  element("loading-bar").max = 1;
  element("loading-bar").value = (0.9 * loaded) / total;
  element("loading-text").textContent =
    loaded < total ? `Loading Python… ${Math.floor((100 * loaded) / total)}%` : "Starting Python…";
}

// Each side's messages wait here until the other side listens.
function mailbox() {
  const waiting = [];
  let deliver = (...message) => waiting.push(message);
  return {
    put: (json, data) => void deliver(json, data ?? null),
    open(receiver) {
      while (waiting.length) receiver(...waiting.shift());
      deliver = receiver;
    },
  };
}
const [toPage, toWorker] = [mailbox(), mailbox()];
window.engine = { connect: toPage.open, send: toWorker.put };

function startWorker() {
  worker = new Worker(new URL("static/worker.js", root), { type: "module" });
  const post = (json, data) => worker.postMessage(data ? { json, data } : { json }, data ? [data] : []);
  worker.onerror = (event) => {
    if (document.documentElement.dataset.engine === "loading") fail(event.message ?? "Could not load worker.js.");
  };
  worker.onmessage = ({ data: message }) => {
    if (message.json) toPage.put(message.json, message.data);
    else if (message.started) toWorker.open(post);
    else if (message.failed) fail(message.failed);
    else progress(message.loaded);
  };
}

async function download({ url, size }, options) {
  try {
    const response = await fetch(new URL(url, root), options);
    if (!response.ok) throw new Error(`the server answered ${response.status}.`);
    const body = await response.blob();
    if (size && body.size !== size) throw new Error("the file is damaged.");
    progress(size ?? 0);
    return body;
  } catch (error) {
    throw new Error(`Could not load ${url.split("/").at(-1)}: ${error.message}`);
  }
}

async function startPage() {
  const json = async (body) => JSON.parse(await (await body).text());
  const manifest = await json(download({ url: "runtime/manifest.json" }, { cache: "no-cache" }));
  const { page } = manifest;
  total = Object.values({ ...page, ...manifest.worker }).reduce((sum, file) => sum + file.size, 0);
  // PyScript would fetch its files one after another; this way it finds them in the cache.
  const bodies = Object.fromEntries(Object.entries(page).map(([name, file]) => [name, download(file)]));
  await Promise.all(Object.values(bodies));
  const sources = await json(bodies["page.json"]);

  const plugins = ["codemirror", "deprecations-manager", "donkey", "error", "py-editor", "py-game", "py-terminal"];
  const config = { plugins: plugins.map((name) => `!${name}`) };
  const interpreter = new URL(page["micropython.mjs"].url, root);
  add("py-config", { textContent: JSON.stringify(config) });
  add("mpy-config", { id: "mpy-config", textContent: JSON.stringify({ ...config, interpreter }) });
  const { hooks } = await import(new URL(page["core.js"].url, root));

  await new Promise((resolve, reject) => {
    addEventListener("unhandledrejection", (event) => reject(event.reason));
    addEventListener("mpy:done", resolve);
    hooks.main.onReady.add(({ interpreter: { FS }, io }) => {
      for (const [path, source] of Object.entries(sources)) {
        FS.mkdirTree(`${FS.cwd()}/${path.slice(0, path.lastIndexOf("/"))}`);
        FS.writeFile(path, source);
      }
      io.stderr = (error) => {
        console.error(error);
        reject(error);
      };
    });
    const script = add("script", { type: "mpy", textContent: "from playlife.page.main import main; main()" });
    script.setAttribute("async", "false");
    script.setAttribute("target", "#mpy-config");
  });
}

function rememberClick({ currentTarget: button }) {
  button.dataset.early = button.dataset.early !== "true";
}

try {
  if (!window.WebAssembly || !window.OffscreenCanvas || !window.DecompressionStream) {
    throw new Error("This browser is too old, or has WebAssembly turned off.");
  }
  element("play").addEventListener("click", rememberClick);
  startWorker();
  await startPage();
  element("play").removeEventListener("click", rememberClick);
} catch (error) {
  fail(error);
}
