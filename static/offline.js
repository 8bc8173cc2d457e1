// Registers the service worker once the engine is ready, so that it does not slow start-up.
// <html> gets data-offline="ready" when this tab's version is stored whole.
(() => {
  if (new URLSearchParams(location.search).has("embed")) return;
  const { dataset } = document.documentElement;

  async function register() {
    const workers = navigator.serviceWorker; // missing on plain HTTP
    const registration = await workers?.register("service-worker.js");
    if (!registration) return;
    const { content: version } = document.querySelector("meta[name=version]");
    const introduce = () => registration.active?.postMessage(version);
    workers.onmessage = ({ data }) => (dataset.offline = data);
    workers.oncontrollerchange = introduce;
    introduce();
    if (registration.active) await registration.update();
  }

  new MutationObserver((_, observer) => {
    if (dataset.engine !== "ready") return;
    observer.disconnect();
    register().catch(() => {}); // no server, or storage is forbidden: the app works all the same
  }).observe(document.documentElement, { attributeFilter: ["data-engine"] });
})();
