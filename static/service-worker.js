// Caches the site for offline use. site/offline.py puts VERSION, FILES (each path's hash) and ON_FIRST_USE (the paths
// that are not stored until they are asked for) ahead of this.
// One cache for each site holds:
//   file/HASH     a file, stored once however many paths and versions share it
//   version/NAME  a version's FILES, written only when all of them are stored, apart from ON_FIRST_USE
//   tab/ID        the name of the version that an open tab runs
// A new worker takes over tabs of older versions, so later releases must still read these.

const root = new URL(".", location);
const store = () => caches.open(`playlife ${root.pathname}`);
const read = async (key) => (await (await store()).match(key))?.json();
const write = async (key, value) => (await store()).put(key, new Response(JSON.stringify(value)));
const keys = async () => (await (await store()).keys()).map(({ url }) => url.slice(root.href.length));

// On localhost, try the server before the cache: it may hold a developer's edit, or by now another program.
const local = ["127.0.0.1", "localhost", "[::1]"].includes(root.hostname);

async function isOurs(path, hash, body) {
  // Some hosts add a tag of their own to every page, so check the page by its version, not its hash.
  if (path === "index.html") return new TextDecoder().decode(body).includes(VERSION);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("").startsWith(hash);
}

async function download(path, hash) {
  for (const cache of ["default", "reload"]) {
    const response = await fetch(path === "index.html" ? root : path, { cache });
    const body = await response.arrayBuffer();
    if (!(await isOurs(path, hash, body))) continue;
    // Copy the response to drop its URL, since other paths may share this file.
    return new Response(body, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
  }
  throw new Error(`${path} is not the file that version ${VERSION} was built with.`);
}

async function storeVersion() {
  const [cache, stored] = [await store(), new Set(await keys())];
  const wanted = Object.entries(FILES).filter(([path]) => !ON_FIRST_USE.includes(path));
  const paths = new Map(wanted.map(([path, hash]) => [hash, path]));
  const missing = [...paths].filter(([hash]) => !stored.has(`file/${hash}`)).values();
  const lane = async () => {
    for (const [hash, path] of missing) await cache.put(`file/${hash}`, await download(path, hash));
  };
  await Promise.all([lane(), lane(), lane(), lane()]);
  await write(`version/${VERSION}`, FILES);
}

// Deletes what neither this version nor an open tab needs.
async function sweep() {
  const [cache, stored] = [await store(), await keys()];
  const needed = new Set([`version/${VERSION}`]);
  for (const key of stored.filter((key) => key.startsWith("tab/"))) {
    if (await clients.get(key.slice("tab/".length))) needed.add(key).add(`version/${await read(key)}`);
  }
  for (const key of [...needed].filter((key) => key.startsWith("version/"))) {
    for (const hash of Object.values((await read(key)) ?? {})) needed.add(`file/${hash}`);
  }
  // Delete versions before their files, and nothing that a newer worker may need.
  const unneeded = stored.filter((key) => !needed.has(key)).sort();
  for (const key of unneeded.reverse()) {
    if (registration.installing || registration.waiting) return;
    await cache.delete(key);
  }
}

async function fileOf(version, path) {
  const hash = (await read(`version/${version}`))?.[path];
  return hash && (await store()).match(`file/${hash}`);
}

async function storedFile({ request, clientId, resultingClientId }, path) {
  if (request.mode === "navigate") {
    const page = await fileOf(VERSION, path);
    if (page) await write(`tab/${resultingClientId}`, VERSION);
    return page;
  }
  // A tab loaded from the server keeps using the server until it reports its version.
  if (!path.startsWith("runtime/")) return fileOf(await read(`tab/${clientId}`), path);
  // These addresses change with their content, so any version that has one has the right file.
  if (path in FILES) return (await store()).match(`file/${FILES[path]}`);
  for (const key of (await keys()).filter((key) => key.startsWith("version/"))) {
    const file = await fileOf(key.slice("version/".length), path);
    if (file) return file;
  }
}

async function storeNow(path) {
  const [cache, response] = [await store(), await download(path, FILES[path])];
  await cache.put(`file/${FILES[path]}`, response.clone());
  return response;
}

async function answer(event, path) {
  const stored = () => storedFile(event, path).catch(() => null);
  const served = () => fetch(event.request);
  if (ON_FIRST_USE.includes(path)) return (await stored()) ?? storeNow(path).catch(served);
  if (!local || event.request.mode !== "navigate") return (await stored()) ?? served();
  return served().catch(async () => (await stored()) ?? Response.error());
}

async function welcome(tab, version) {
  await write(`tab/${tab.id}`, version);
  if (version === VERSION) await storeVersion(); // again, in case the cache was emptied
  await sweep();
  if (await read(`version/${version}`)) tab.postMessage("ready");
}

oninstall = (event) => event.waitUntil(storeVersion().then(() => skipWaiting()));
onactivate = (event) => event.waitUntil(clients.claim());
onmessage = (event) => event.waitUntil(welcome(event.source, event.data));
onfetch = (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.method !== "GET" || origin !== root.origin || !pathname.startsWith(root.pathname)) return;
  const path = pathname.slice(root.pathname.length) || "index.html";
  // Entries' pages are not stored, so offline the app opens the entry.
  const [, key, slug] = path.match(/^(?:zh-CN\/)?(lexicon|machine)s?\/([\w-]+)\/$/) ?? [];
  if (slug) event.respondWith(fetch(event.request).catch(() => Response.redirect(`${root}#${key}=${slug}`)));
  else if (path in FILES || /^(runtime|static|lexicon)\//.test(path)) event.respondWith(answer(event, path));
};
