// The socket. It resumes from the last entry on the page, so a dropped connection misses nothing.
import { showManner } from "./composer.js";
import { markOf, salvage } from "./drafts.js";
import { prepare, previewAfresh, showPreview } from "./forms.js";
import { morph } from "./morph.js";
import { giveBack, items } from "./outbox.js";
import { $, $$, parse, trouble, url } from "./page.js";
import { patched, unpacked } from "./patches.js";
import { readOn, showTitle } from "./place.js";
import { whenDismissed } from "./sheet.js";
import { sighted, sightNow, tellSight } from "./sight.js";
import { append, changing, cursor, offerUndo, revise, strike } from "./story.js";
import { answered, useSocket } from "./wire.js";

const HISTORY_REWRITTEN = 4409;
let socket, retry, failures = 0;
// What this socket has been sent: the phrases that packed HTML refers to, and the pieces of each region.
let markup, pieces;

function showRegion(id, html) {
  if (id === "theme") return (document.body.className = `table ${html}`);
  if (id === "title") return showTitle(html);
  const region = document.getElementById(id);
  morph(region, parse(html));
  if (id === "manner") showManner();
  else prepare(region);
}

// Somebody else may close a card while it is being typed in.
function keepWords(form) {
  const onItsWay = items().some(({ draft }) => draft?.name === markOf(form).name);
  const words = !onItsWay && !$(`form[data-key="${form.dataset.key}"]`) && salvage(form);
  if (words) giveBack(words, "Its card closed before you sent it.");
}

function receive({ data }) {
  const message = JSON.parse(data);
  // An answer may come by itself, or with what its command has changed.
  if ("answers" in message) answered(message);
  if ("preview" in message) return showPreview(message.preview, unpacked(message.html, markup));
  markup = message.markup ?? markup;
  const { entries = [], edited = [], struck = [], patches = {} } = message;
  const regions = {};
  for (const [id, patch] of Object.entries(patches)) regions[id] = (pieces[id] = patched(pieces[id], patch, markup)).join("");
  // A region that this page lacks means that the server has been upgraded.
  if (Object.keys(regions).some((id) => id !== "title" && !document.getElementById(id))) return location.reload();
  const forms = $$("form.offer");
  changing(() => {
    append(entries.map((each) => unpacked(each, markup)));
    revise(edited.map((each) => unpacked(each, markup)));
    strike(struck);
    for (const [id, html] of Object.entries(regions)) showRegion(id, html);
    offerUndo();
    tick();
  });
  readOn();
  forms.filter((form) => !form.isConnected).forEach(keepWords);
  if (message.markup) {
    useSocket(socket);
    previewAfresh();
  }
  tellSight();
  if ("sighted" in message) sighted(message.sighted);
  failures = 0;
  trouble("socket", "");
  document.body.dataset.live = "";
}

function lost({ code }) {
  useSocket(null);
  sighted();
  if (code === HISTORY_REWRITTEN) return whenDismissed(() => location.reload());
  delete document.body.dataset.live;
  tryLater();
}

function tryLater() {
  if (++failures > 1) trouble("socket", "Reconnecting…");
  clearTimeout(retry);
  retry = setTimeout(reconnect, Math.min(250 * 2 ** failures, 4000) * (0.5 + Math.random() / 2));
}

// Firefox holds a new socket back for longer after each that has failed, so none is tried until the server answers.
// The answer also says whether the seat has been signed out, which a socket that is turned away does not.
async function reconnect() {
  const [before, late] = [socket, new AbortController()];
  const timer = setTimeout(() => late.abort(), 10000);
  const response = await fetch(url("commands"), { signal: late.signal }).catch(() => null);
  clearTimeout(timer);
  if (socket !== before) return;
  if (response?.status === 401 || response?.status === 403) whenDismissed(() => location.replace(location.pathname));
  else if (response?.ok) connect();
  else tryLater();
}

export function connect() {
  clearTimeout(retry);
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  useSocket(null);
  sighted();
  pieces = {};
  socket = new WebSocket(location.origin.replace("http", "ws") + url("live", { after: cursor(), sight: sightNow() }));
  Object.assign(socket, { onmessage: receive, onclose: lost });
}

export function tick() {
  for (const time of $$("time[data-countdown]")) {
    const seconds = Math.round((new Date(time.dateTime) - Date.now()) / 1000);
    const local = new Date(time.dateTime).toLocaleString([], { weekday: "long", hour: "numeric", minute: "2-digit" });
    time.textContent = seconds > 120 ? `by ${local}` : `in ${Math.max(seconds, 0)} s`;
  }
}

// A phone that has slept may hold a socket that is dead without knowing it.
const wake = () => (failures ? reconnect() : connect());
addEventListener("online", wake);
document.addEventListener("visibilitychange", () => document.hidden || wake());
