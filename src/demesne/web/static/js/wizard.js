// Shows how the chosen files are understood, and again after each correction. The files stay in their inputs.
import { all, morphChildren, on } from "./dom.js";
import { clearNotices, notify } from "./notices.js";
import { ask, parsed } from "./server.js";

const review = document.getElementById("review");
const form = review.closest("form");
let latest = Promise.resolve();
let passed = false;

const hasFiles = () => all("[type=file]", form).some((input) => input.files.length && !input.closest("[hidden]"));

/** One at a time, so that an answer never overwrites a later correction. Resolves to whether all is well. */
function check() {
  return (latest = latest.then(redraw));
}

async function redraw() {
  review.hidden = !hasFiles();
  if (review.hidden) return review.replaceChildren();
  review.setAttribute("aria-busy", "true");
  try {
    const fresh = parsed(await (await ask(review.dataset.url, { method: "POST", body: new FormData(form) })).text());
    show(fresh.body);
    return !review.querySelector("[data-problems]");
  } catch (error) {
    notify(error.message, { refusal: true });
  } finally {
    review.removeAttribute("aria-busy");
  }
}

/** What was chosen or typed while the answer was on its way is kept. */
function show(fresh) {
  const corrections = all("[name=correction]", review).map(({ id, value }) => [id, value]);
  morphChildren(review, fresh);
  for (const [id, value] of corrections) {
    const control = document.getElementById(id);
    if (control && control.value !== value) control.value = value;
  }
}

/** A browser refuses to send a file that has changed since it was chosen, so a copy is sent. */
async function keepCopies(input) {
  const copies = new DataTransfer();
  for (const file of [...input.files]) copies.items.add(new File([await file.arrayBuffer()], file.name));
  input.files = copies.files;
}

on("change", ".wizard", (_, { target }) => {
  if (target.type === "file") latest = latest.then(() => keepCopies(target)).catch(() => {});
  check();
});

on("click", "[data-accept]", () => {
  for (const select of all("[data-likely]", review)) select.value ||= select.dataset.likely;
  check();
});

// Enter in a correction means "try that", and not "begin".
on("keydown", "[name=correction]", (_, event) => {
  if (event.key !== "Enter" || event.target.tagName !== "INPUT") return;
  event.preventDefault();
  check();
});

// This runs before the form is posted, so that problems are shown where they can be mended.
form.addEventListener("submit", async (event) => {
  if (passed || !hasFiles()) return;
  event.preventDefault();
  event.stopPropagation();
  clearNotices();
  if (await check()) {
    passed = true;
    form.requestSubmit();
    passed = false;
  } else {
    review.focus({ preventScroll: true });
    review.scrollIntoView();
  }
});

// Coming back to the page, a browser may have put the files back.
addEventListener("pageshow", check);
