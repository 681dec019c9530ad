// Keeps the page up to date. The stream says only that there is news, and the page then fetches itself.
import { morph } from "./dom.js";
import { announce } from "./notices.js";
import { redrawPanel } from "./panel.js";
import { fetchDocument } from "./server.js";

const RETRY_MS = 1500;
const POLL_MS = 400;
const SHUT_OUT = [401, 403, 404];
const page = document.getElementById("page");
let stream, retry, poll;
let redrawn = Promise.resolve();

/** Redraws take turns, so that a slow answer cannot land on a newer one. With `news`, only if the page lacks it. */
export function refresh(news) {
  redrawn = redrawn.then(() => news === page.dataset.news || redraw()).catch(fail);
  return redrawn;
}

async function redraw() {
  const before = headline();
  const fresh = await fetchDocument(location.href);
  morph(page, fresh.getElementById("page"));
  document.title = fresh.title;
  setOffline(false);
  document.dispatchEvent(new Event("drawn"));
  if (headline() !== before) announce(headline());
  pollIfBusy();
  await redrawPanel();
}

const headline = () => page.querySelector("#next-title, [data-announce]")?.textContent ?? "";
const setOffline = (offline) => document.documentElement.classList.toggle("offline", offline);

function fail(error) {
  if (SHUT_OUT.includes(error.status)) return location.reload();
  setOffline(true);
  listenAgain();
}

function pollIfBusy() {
  clearTimeout(poll);
  if (page.querySelector("[data-poll]")) poll = setTimeout(refresh, POLL_MS);
}

/** A browser allows one host six connections, so a hidden tab gives up its stream. A new one starts with the news. */
function listen() {
  clearTimeout(retry);
  stream?.close();
  if (document.hidden || !page.dataset.stream) return;
  stream = new EventSource(page.dataset.stream);
  stream.onmessage = ({ data }) => {
    setOffline(false);
    refresh(data);
  };
  // A stream that fails does not say why, but fetching the page will.
  stream.onerror = () => {
    listenAgain();
    refresh();
  };
}

function listenAgain() {
  stream?.close();
  clearTimeout(retry);
  retry = setTimeout(listen, RETRY_MS);
}

document.addEventListener("visibilitychange", listen);
addEventListener("pagehide", () => stream?.close());
addEventListener("pageshow", (event) => event.persisted && listen());
listen();
pollIfBusy();
