// Gives a browser that cannot run Play Life a plain message in place of the page. It is ES5, so that any can read it.
(function () {
  // Popovers are the newest thing that we use: they came with Safari 17, Chrome 114 and Firefox 125.
  var popovers = "togglePopover" in document.documentElement;
  if (popovers && window.WebAssembly && window.OffscreenCanvas && window.DecompressionStream) return;
  document.documentElement.setAttribute("data-engine", "failed"); // so boot.js starts nothing

  var messages = {
    en: [
      "This browser cannot run Play Life",
      "It is too old, or has WebAssembly turned off. Play Life needs Safari 17 (iOS 17), Chrome 114, Firefox 125 " +
        "or later. If you are inside another app, choose “Open in browser” from its menu."
    ],
    "zh-CN": [
      "此浏览器无法运行 Play Life",
      "浏览器版本太旧，或已关闭 WebAssembly。Play Life 需要 Safari 17（iOS 17）、Chrome 114、Firefox 125 " +
        "或更新的版本。如果你是在微信等应用里打开的，请在它的菜单里选择“在浏览器中打开”。"
    ]
  };

  function add(parent, tag, style) {
    var element = parent.appendChild(document.createElement(tag));
    element.style.cssText = style;
    return element;
  }

  document.addEventListener("DOMContentLoaded", function () {
    var body = document.body;
    for (var at = 0; at < body.children.length; at++) body.children[at].style.cssText = "display: none !important";
    var sheet = add(body, "div", "position: fixed; top: 0; right: 0; bottom: 0; left: 0; overflow: auto");
    sheet.id = "unsupported";
    sheet.style.cssText += "; padding: 24px; background: #fff; color: #17231f; font: 16px/1.5 sans-serif";
    for (var language in messages) {
      var part = add(sheet, "div", "max-width: 34em; margin: 24px auto");
      part.lang = language;
      add(part, "h1", "margin: 0 0 8px; font-size: 20px").textContent = messages[language][0];
      add(part, "p", "margin: 0").textContent = messages[language][1];
    }
  });
})();
