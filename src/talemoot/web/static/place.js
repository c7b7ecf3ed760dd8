// My place in the story: opening there, moving it on as I read, and counting in the tab's title what is left.
import { shelf } from "./kept.js";
import { $, $$, group, seat, url } from "./page.js";
import { storyInSight } from "./panes.js";
import { reveal } from "./story.js";
import { tell as tellSocket } from "./wire.js";

// The server hears seldom from a page that is keeping up, and at once when it is put away.
const [BEHIND_MS, KEEPING_UP_MS] = [3000, 60000];
const [scroller, log] = [$("#scroller"), $("#log")];
const kept = shelf(`${group}:${seat}:`);
const idOf = (entry) => Number(entry.dataset.id);
let told = Number(log.dataset.read), place = Math.max(told, kept.get("place") ?? 0);
// The server's count, which takes in what is not on the page, and the last entry that the page had by then.
let counted = { count: Number(log.dataset.unread), upTo: idOf($$(".entry", log).at(-1) ?? log) };
// The socket gives no answer, so what it has carried is told again when the page is put away.
let title = document.title, resting, mentioned = 0;

export function showTitle(fresh = title) {
  title = fresh;
  const unread = $$(".entry[data-by]", log).filter((entry) => entry.dataset.by !== seat && idOf(entry) > place);
  const unseen = $("#gap") && place < idOf($("#gap ~ .entry"));
  const count = unseen ? counted.count + unread.filter((entry) => idOf(entry) > counted.upTo).length : unread.length;
  const mark = `(${count > 999 ? "999+" : count})`;
  document.title = !count ? title : title.startsWith("Your move") ? `${title} ${mark}` : `${mark} ${title}`;
}

async function tell() {
  if (place <= told) return;
  const [before, upTo] = [told, idOf($$(".entry", log).at(-1))];
  told = place;
  const options = { method: "POST", keepalive: true, headers: { "Content-Type": "application/json" }, body: JSON.stringify({ entry: String(place) }) };
  const answer = await fetch(url("place"), options).then((response) => response.ok && response.json()).catch(() => null);
  if (!answer) return (told = before);
  // Another device may have read further.
  [counted, place] = [{ count: answer.count, upTo }, Math.max(place, Number(answer.entry))];
  showTitle();
}

function tellSoon() {
  if (resting || place <= Math.max(told, mentioned)) return;
  const keepingUp = !$("#gap") && place === idOf($$(".entry", log).at(-1));
  if (keepingUp && tellSocket({ read: String(place) })) mentioned = place;
  else tell();
  resting = setTimeout(() => ((resting = undefined), tellSoon()), $("#gap") ? BEHIND_MS : KEEPING_UP_MS);
}

export function readOn() {
  if (!document.hidden && storyInSight() && scroller.clientHeight) {
    const { bottom } = scroller.getBoundingClientRect();
    const last = $$(".entry", log).findLast((entry) => entry.offsetParent && entry.getBoundingClientRect().top < bottom);
    if (last && idOf(last) > place) kept.set("place", (place = idOf(last)));
    tellSoon();
  }
  showTitle();
}

export function openAtMyPlace() {
  // On a reload, the server may not have heard yet that all of it was read.
  if (place >= counted.upTo) for (const each of $$("#new-since, #recap")) each.remove();
  if ($("#new-since")) reveal($("#log > #recap") ?? $("#new-since"));
  readOn();
}

scroller.addEventListener("scroll", () => requestAnimationFrame(readOn));
document.addEventListener("pane", () => requestAnimationFrame(readOn));
document.addEventListener("visibilitychange", () => (document.hidden ? tell() : readOn()));
addEventListener("pagehide", tell);
