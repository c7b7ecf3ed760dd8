// Brings the page into line with new HTML, leaving alone what a player has opened or focused.
const kind = (node) => `${node.nodeName}:${node.dataset?.key ?? ""}`;
const foldsIn = (node) => [...(node.children ?? [])].filter((each) => each.nodeName === "DETAILS").map(kind);

export function morph(old, fresh) {
  // The server leaves a closed fold unmade. What it last held stays, so that it opens at once.
  const unmade = fresh.lastElementChild?.hasAttribute("data-unmade");
  if (unmade && old.firstElementChild?.matches("summary")) return update(old.firstElementChild, fresh.firstElementChild);
  if (unmade && fresh.childElementCount === 1 && old.childElementCount) return;
  const spare = new Map();
  for (const node of old.childNodes) spare.set(kind(node), [...(spare.get(kind(node)) ?? []), node]);
  // What has no key is known by its folds, which so stay open when something like it comes before it.
  const byFolds = (node) => {
    const folds = foldsIn(node), alike = spare.get(kind(node)) ?? [];
    const at = folds.length ? alike.findIndex((each) => foldsIn(each).some((fold) => folds.includes(fold))) : -1;
    return at < 0 ? undefined : alike.splice(at, 1)[0];
  };
  const pairs = [...fresh.childNodes].map((node) => [byFolds(node), node]);
  for (const pair of pairs) pair[0] ??= spare.get(kind(pair[1]))?.shift();
  for (const node of [...spare.values()].flat()) node.remove();

  // Moving an element takes its focus away, so the others are placed around the one that has it.
  const pinned = pairs.find(([match]) => match?.contains(document.activeElement))?.[0];
  let previous = null;
  for (const [match, node] of pairs) {
    const placed = match ?? node;
    const here = previous ? previous.nextSibling : old.firstChild;
    if (placed !== here && placed !== pinned) old.insertBefore(placed, here);
    if (match) update(match, node);
    previous = placed;
  }
}

function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (old.hasAttribute("data-keep") || old.isEqualNode(fresh)) return;
  // A button that is asking for its second tap stays as it is, unless it now means something else.
  if (old.classList.contains("asking") && old.dataset.args === fresh.dataset.args) return;
  const ours = new Set(old.hasAttribute("data-open") === fresh.hasAttribute("data-open") ? ["open"] : []);
  for (const name of old.getAttributeNames()) if (!ours.has(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  // Not `fresh.attributes`: in a form, a field of that name takes its place.
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name);
    if (!ours.has(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morph(old, fresh);
}
