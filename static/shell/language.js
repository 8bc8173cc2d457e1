// Chooses the language and translates the markup, which has to happen before Python exists.
// A sentence's key is its English. Where two senses share a word, `data-sense` makes it "Copy|paste mode".
// A field's value is translated only if it is marked `data-example`.
(() => {
  const [key, version] = ["playlife.language", 1];
  const page = document.documentElement;
  const spokenAttributes = ["title", "aria-label", "placeholder", "alt", "label"];
  const silent = "script, style, kbd, code, textarea, [translate=no]";
  const chineseMarkAtEnd = /[。，：；！？]$/;
  let table = new Map();

  const supported = (tag) => (/^zh\b/i.test(tag) ? "zh-CN" : /^en\b/i.test(tag) ? "en" : null);

  function remembered() {
    if (new URLSearchParams(location.search).has("embed")) return null; // embeds never use storage
    try {
      const record = JSON.parse(localStorage.getItem(key));
      return record.version === version ? record.language : null;
    } catch {
      return null; // missing, damaged or forbidden
    }
  }

  // Gives the address that opens this page in `language`. It names the language if storage cannot.
  function choose(language) {
    const address = new URL(location);
    try {
      localStorage.setItem(key, JSON.stringify({ version, language }));
      if (address.searchParams.has("lang")) address.searchParams.delete("lang");
    } catch {
      address.searchParams.set("lang", language);
    }
    return address.href;
  }

  function translate(parent) {
    const sense = parent.dataset?.sense;
    for (const node of parent.childNodes) {
      if (node.nodeType === Node.TEXT_NODE) {
        const english = node.data.trim().replace(/\s+/g, " ");
        const found = table.get(sense ? `${english}|${sense}` : english);
        if (found !== undefined) node.data = node.data.replace(/\S(.*\S)?/s, () => found);
        // Chinese punctuation needs no space.
        if (chineseMarkAtEnd.test(node.previousSibling?.textContent ?? "")) node.data = node.data.trimStart();
        if (chineseMarkAtEnd.test(found ?? "")) node.data = node.data.trimEnd();
      } else if (node.nodeType === Node.ELEMENT_NODE && !node.matches("[translate=no]")) {
        for (const name of node.matches("[data-example]") ? [...spokenAttributes, "value"] : spokenAttributes) {
          const found = table.get(node.getAttribute(name));
          if (found) node.setAttribute(name, found);
        }
        if (!node.matches(silent)) translate(node.content ?? node);
      }
    }
  }

  async function load(name) {
    const { url } = JSON.parse(document.getElementById("manifest").textContent).later[`${name}.json`];
    const response = await fetch(url, { priority: "high", signal: AbortSignal.timeout(20_000) });
    const unpacked = new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
    table = new Map([...Object.entries(await unpacked.json()), ...table]);
  }

  // Adds the sentences of a feature that start-up leaves out.
  async function add(feature) {
    if (page.lang === "en") return;
    await load(`${page.lang}-${feature}`).catch((error) => console.warn(`Some text stays in English: ${error.message}`));
  }

  async function speak(language) {
    const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
    page.style.visibility = "hidden"; // so that English does not flash by
    try {
      await load(language);
      await parsed;
      page.lang = language;
      translate(document.body);
    } catch (error) {
      console.warn(`The page stays in English: ${error.message}`);
    }
    page.style.visibility = "";
  }

  const wishes = [new URLSearchParams(location.search).get("lang"), remembered(), ...navigator.languages];
  const language = wishes.map(supported).find(Boolean) ?? "en";
  window.language = { add, choose, ready: language === "en" ? Promise.resolve() : speak(language) };

  // A sentence in the page's language, with `values` in its {placeholders}. English until `language.ready`.
  window.say = (template, values = {}) =>
    (table.get(template) ?? template).replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
})();
