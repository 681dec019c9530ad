// The server draws the form for house rules. When its outline is to change, this sends it all and swaps in the answer.
import { all, on } from "./dom.js";
import { clearNotices, notify, notifyOnNextPage } from "./notices.js";
import { ask, parsed } from "./server.js";

const form = document.getElementById("editor");
const controls = document.getElementById("controls");
const clash = document.getElementById("clash");
const named = (name) => name && controls.querySelector(`[name="${CSS.escape(name)}"]`);

async function redraw(edit = "") {
  if (controls.inert) return;
  const body = new URLSearchParams([...new FormData(form), ["edit", edit]]);
  const open = all("details[open]", controls).map((details) => details.id);
  const focused = document.activeElement.name;
  // What was typed while the answer is on its way would be lost.
  controls.inert = true;
  form.setAttribute("aria-busy", "true");
  try {
    const answer = await ask(form.dataset.outline, { method: "POST", body });
    controls.replaceChildren(...parsed(await answer.text()).body.childNodes);
    open.forEach((id) => document.getElementById(id)?.setAttribute("open", ""));
  } catch (error) {
    notify(error.message, { refusal: true });
  }
  controls.inert = false;
  form.removeAttribute("aria-busy");
  (edit ? whereToGoOn(...edit.split(" ")) : named(focused))?.focus();
}

/** In the entry that was added, or else at the button that adds one. */
function whereToGoOn(change, name) {
  const list = document.getElementById(`list-${change === "add" ? name : name.replace(/\.\d+$/, "")}`);
  const added = change === "add" && all(":scope > .entry", list).at(-1);
  return added ? added.querySelector("input:not([type=hidden]), select") : list && all("[data-edit^=add]", list).at(-1);
}

/** If another tab has changed the same things, the answer sets both versions side by side, below what was typed. */
async function save(button) {
  if (form.hasAttribute("aria-busy")) return;
  const body = new URLSearchParams(new FormData(form, button));
  form.setAttribute("aria-busy", "true");
  clearNotices();
  try {
    const { notices, go } = await (await ask(form.getAttribute("action"), { method: "POST", body })).json();
    notifyOnNextPage(notices);
    location.assign(go);
  } catch (error) {
    clash.replaceChildren(...parsed(error.clash ?? "").body.childNodes);
    if (error.clash) clash.firstElementChild.focus();
    else notify(error.message, { refusal: true });
  }
  form.removeAttribute("aria-busy");
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  event.stopPropagation();
  save(event.submitter);
});
on("click", "[data-edit]", (button) => {
  const verb = button.closest(".adding")?.querySelector("select").value;
  redraw(verb ? `${button.dataset.edit} ${verb}` : button.dataset.edit);
});
// By then the focus has moved on, and can be put back where it went.
on("change", "[data-steers]", () => setTimeout(redraw));
