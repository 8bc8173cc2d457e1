// Starts both Pythons, PyScript's MicroPython here and Pyodide in a worker, and joins them.
// The build puts it inside index.html, so that it starts at once and can always say why something did not load.

const root = new URL(".", document.baseURI);
const element = (id) => document.getElementById(id);
const add = (tag, properties) => document.head.appendChild(Object.assign(document.createElement(tag), properties));

const manifest = JSON.parse(element("manifest").textContent);
for (const [name, [version, size]] of Object.entries(manifest.modules)) {
  manifest.later[`${name}.json`] = { url: `runtime/${version}/${name}.json.pack`, size };
}
const interpreter = new URL("static/micropython.js", root);
const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

let worker;

// Errors are translated here, since they may come from the worker or before translations load.
function translated(reason) {
  const [, file, cause] = reason.match(/Could not load (\S+): (.*)/) ?? [];
  if (file) return say("Could not load {file}: {reason}", { file, reason: translated(cause) });
  const [, status] = reason.match(/^the server answered (\d+)\.$/) ?? [];
  if (status) return say("the server answered {status}.", { status });
  return reason === "the file is damaged." ? say("the file is damaged.") : say(reason);
}

async function fail(error) {
  await Promise.all([parsed, language.ready]);
  if (document.documentElement.dataset.engine === "failed") return; // show only the first error
  document.documentElement.dataset.engine = "failed";
  worker?.terminate();
  worker = null;
  const reason = String(error?.message ?? error).trim();
  if (reason.includes("\n")) console.error(reason); // a traceback, whose last line says enough here
  element("failure-reason").textContent = translated(reason.split("\n").at(-1));
  element("failure").hidden = false;
  element("retry").onclick = () => location.reload();
}

let loaded = 0;
const total = Object.values({ ...manifest.page, ...manifest.worker }).reduce((sum, file) => sum + file.size, 0);
function progress(bytes) {
  loaded += bytes;
  if (document.readyState === "loading") return;
  // The last tenth of the bar stands for starting Python, which follows the download.
  element("loading-bar").max = 1;
  element("loading-bar").value = (0.9 * loaded) / total;
  element("loading-text").textContent =
    loaded < total
      ? say("Loading Python… {percent}%", { percent: Math.floor((100 * loaded) / total) })
      : say("Starting Python…");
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
const toPage = mailbox();
let toWorker = mailbox();
const send = (json, data) => toWorker.put(json, data);
window.engine = { connect: toPage.open, send, load, module, restart, extraWorker, attempt, fail };

let pageFiles; // MicroPython's file system
function install(sources) {
  for (const [path, source] of Object.entries(sources)) {
    pageFiles.mkdirTree(`${pageFiles.cwd()}/${path.slice(0, path.lastIndexOf("/"))}`);
    pageFiles.writeFile(path, source);
  }
}

const fetchedEarly = new Map();

// Makes a module of the page importable, then calls `done` with "", or with the reason why it could not.
function load(name, done) {
  const file = manifest.later[`${name}.json`];
  const body = file && (fetchedEarly.get(file) ?? download(file));
  fetchedEarly.delete(file);
  Promise.resolve(body?.then(json).then(install)).then(
    () => done(""),
    (error) => done(translated(error.message)),
  );
}

// Imports a JavaScript module that start-up leaves out, since MicroPython has no import().
function module(name, done, failed) {
  import(new URL(manifest.later[name].url, root)).then(done, (error) => failed(translated(error.message)));
}

// A Pyodide worker that runs `main()` of the module `entry`. Its messages are ignored after it ends.
function spawn(entry, { turn, heard, started, died, loading }) {
  const own = new Worker(new URL("static/worker.js", root), { type: "module" });
  const handheld = matchMedia("(pointer: coarse)").matches;
  const { deviceMemory: gibibytes, maxTouchPoints: touchPoints, hardwareConcurrency: cores } = navigator;
  const device = { handheld, gibibytes, touchPoints, cores };
  const embedded = new URLSearchParams(location.search).has("embed");
  Promise.resolve(turn).then(() => own.postMessage({ ...manifest, device, entry, embedded }));
  const post = (json, data) => own.postMessage(data ? { json, data } : { json }, data ? [data] : []);
  let ended = false;
  function terminate() {
    ended = true;
    own.terminate();
  }
  function lost(reason) {
    if (ended) return;
    terminate();
    died(reason);
  }
  own.onerror = (event) => lost(event.message ?? say("Could not load worker.js."));
  own.onmessage = ({ data: message }) => {
    if (ended) return;
    if (message.json) heard(message.json, message.data);
    else if ("started" in message) {
      started(post);
      // The worker holds this lock until it ends, so a busy worker is not mistaken for a dead one.
      if (message.started) navigator.locks.request(message.started, () => lost(say("The worker ended.")));
    } else if ("failed" in message) lost(message.failed);
    else loading?.(message.loaded);
  };
  return { post, terminate };
}

// The worker's downloads wait for `turn`, since they are twenty times the page's and would starve them.
function startWorker(turn) {
  let running = false;
  worker = spawn("playlife.app.worker.main", {
    turn,
    heard: toPage.put,
    loading: progress,
    started(post) {
      running = true;
      toWorker.open(post);
    },
    died: (reason) => (running ? toPage.put(JSON.stringify({ type: "died", reason })) : fail(reason)),
  });
}

// Starts a worker besides the board's.
function extraWorker(entry, started, heard, died) {
  const reasonOf = (report) => translated(report.trim().split("\n").at(-1));
  return spawn(entry, { started: () => started(), heard: (json) => heard(json), died: (why) => died(reasonOf(why)) });
}

function restart() {
  worker?.terminate();
  toWorker = mailbox();
  loaded = Object.values(manifest.page).reduce((sum, file) => sum + file.size, 0);
  Object.assign(document.documentElement.dataset, { engine: "loading", restarted: "true" });
  startWorker();
}

// Calls a method such as "indexedDB.open". MicroPython cannot catch what JavaScript throws.
function attempt(target, path, ...values) {
  try {
    const names = path.split(".");
    const method = names.pop();
    return { value: names.reduce((owner, name) => owner[name], target)[method](...values) ?? null, error: null };
  } catch (error) {
    return { value: null, error };
  }
}

const json = async (body) => JSON.parse(await body.text());

async function download({ url, size }) {
  const packed = url.endsWith(".pack");
  try {
    const response = await fetch(new URL(url, root));
    if (!response.ok) throw new Error(`the server answered ${response.status}.`);
    const body = await response.blob();
    if (body.size !== size) throw new Error("the file is damaged.");
    return packed ? await new Response(body.stream().pipeThrough(new DecompressionStream("gzip"))).blob() : body;
  } catch (error) {
    throw new Error(`Could not load ${url.split("/").at(-1)}: ${error.message}`);
  }
}

// As it loads, PyScript opens a database that we never use, and throws where storage is forbidden.
async function withoutStorage(action) {
  const real = Object.getOwnPropertyDescriptor(window, "indexedDB") ?? { value: undefined };
  Object.defineProperty(window, "indexedDB", { value: { open: () => ({}) }, configurable: true });
  try {
    return await action();
  } finally {
    Object.defineProperty(window, "indexedDB", real);
  }
}

// PyScript would fetch its files one after another; preload them in parallel instead.
async function downloadPage() {
  const bodies = {};
  add("link", { rel: "modulepreload", href: interpreter });
  await Promise.all(
    Object.entries(manifest.page).map(async ([name, file]) => {
      bodies[name] = await download(file);
      if (name.endsWith(".js")) add("link", { rel: "modulepreload", href: file.url });
      progress(file.size);
    }),
  );
  return bodies;
}

const addressOf = (body, type) => URL.createObjectURL(new Blob([body], { type }));

async function startPage(bodies) {
  const { page } = manifest;
  const micropython = import(addressOf(bodies["micropython.mjs"], "text/javascript"));
  const url = addressOf(bodies["micropython.wasm"], "application/wasm");
  engine.loadMicroPython = async (options) => (await micropython).loadMicroPython({ ...options, url });
  const [sources] = await Promise.all([json(bodies["page.json"]), parsed, language.ready]);

  const plugins = ["codemirror", "deprecations-manager", "donkey", "error", "py-editor", "py-game", "py-terminal"];
  const config = { plugins: plugins.map((name) => `!${name}`) };
  add("py-config", { textContent: JSON.stringify(config) });
  add("mpy-config", { id: "mpy-config", textContent: JSON.stringify({ ...config, interpreter }) });
  const { hooks } = await withoutStorage(() => import(new URL(page["core.js"].url, root)));

  await new Promise((resolve, reject) => {
    addEventListener("unhandledrejection", (event) => reject(event.reason));
    addEventListener("mpy:done", resolve);
    hooks.main.onReady.add(({ interpreter: { FS }, io }) => {
      pageFiles = FS;
      install(sources);
      io.stderr = (error) => {
        console.error(error);
        reject(error);
      };
    });
    const script = add("script", { type: "mpy", textContent: "from playlife.app.page.main import main; main()" });
    script.setAttribute("async", "false");
    script.setAttribute("target", "#mpy-config");
  });
}

function rememberClick({ target }) {
  const button = target.closest("#play");
  if (button) button.dataset.early = button.dataset.early !== "true";
}

async function start() {
  if (document.documentElement.dataset.engine === "failed") return; // shell/supported.js has said why
  addEventListener("click", rememberClick);
  const wiring = manifest.later["playlife.app.page.wiring.json"];
  const bodies = downloadPage();
  fetchedEarly.set(wiring, download(wiring));
  startWorker(Promise.allSettled([bodies, fetchedEarly.get(wiring), language.ready]));
  await startPage(await bodies);
  removeEventListener("click", rememberClick);
}

start().catch(fail);
