// Not a module: it must run before the first paint, or the wrong theme would flash.
document.documentElement.dataset.scheme = localStorage.scheme ?? "";

document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-theme]")) return;
  const device = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const wanted = (localStorage.scheme || device) === "dark" ? "light" : "dark";
  document.documentElement.dataset.scheme = localStorage.scheme = wanted === device ? "" : wanted;
});
