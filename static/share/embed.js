// Embed mode is set up here, since it affects the first paint and scrolling before Python loads.
(() => {
  const parameters = location.search.slice(1).split("&");
  if (!new URLSearchParams(location.search).has("embed")) return;
  const { dataset } = document.documentElement;
  const rest = () => (dataset.embed = "resting");
  const wake = (event) => event.target.id === "board" && (dataset.embed = "awake");
  const on = (name, handler) => addEventListener(name, handler, { capture: true, passive: true });
  const withhold = (event) => dataset.embed === "resting" && event.target.id === "board" && event.stopPropagation();
  rest();

  // The wheel and swipes scroll the host page, except from a click on the board until the visitor leaves it.
  on("wheel", (event) => event.ctrlKey || withhold(event));
  on("touchmove", withhold);
  on("pointerdown", (event) => (event.pointerType === "mouse" ? wake(event) : withhold(event)));
  on("click", wake);
  addEventListener("blur", rest);
  document.documentElement.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && rest());

  const aim = () => {
    const query = parameters.filter((parameter) => parameter.split("=")[0] !== "embed").join("&");
    document.getElementById("open-full").href = location.pathname + (query && `?${query}`) + location.hash;
  };
  addEventListener("DOMContentLoaded", aim);
  addEventListener("hashchange", aim);
})();
