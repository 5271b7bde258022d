// The page of a reading list. reader.js hands over the ids, and the ways to change them, with each
// `painted` event.

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];

const list = byId("list");

let stars, removed, star, unstarAll;
let loading = new AbortController();

const listed = () => all("#list [data-paper]").map((hit) => hit.dataset.paper);
const told = (name) => JSON.parse(list.querySelector(".toolbar").dataset[name]);
const allStarred = (starred) => listed().every((id) => starred.has(id));

// An unstarred paper stays on the page, so that a slip can be undone, but leaves the count, the
// link and the exports.
function paintList(starred) {
  const gone = removed.read().length;
  const note = byId("removed").firstElementChild;
  note.textContent = note.dataset[gone === 1 ? "one" : "many"].replace("#", gone);
  byId("removed").hidden = !gone;
  const toggle = byId("star-all");
  if (toggle) {
    toggle.hidden = false;
    toggle.textContent = toggle.dataset[allStarred(starred) ? "remove" : "add"];
  }
  if (!list.dataset.own) return;
  byId("no-stars").hidden = starred.size > 0 || listed().length > 0;
  const total = byId("total");
  if (!total) return;
  const ids = listed().filter((id) => starred.has(id));
  total.textContent = total.dataset[ids.length === 1 ? "one" : "many"].replace("#", ids.length);
  for (const link of all("#list .toolbar a")) link.search = link.search.replace(/ids=[^&]*/, `ids=${ids}`);
  if (!byId("missing")) return;
  byId("missing").hidden = !told("missing").some((id) => starred.has(id));
  byId("forget").hidden = false;
}

const repaint = () => document.dispatchEvent(new Event("updated"));

// Fills in the visitor's own list, unless the page has every starred paper already. An `anchor`
// below the list stays where it is in the window.
async function loadList(anchor) {
  if (!list.dataset.own) return;
  const ids = stars.read();
  const known = new Set(byId("total") ? [...listed(), ...told("missing")] : []);
  if (ids.every((id) => known.has(id))) return;
  loading.abort();
  const { signal } = (loading = new AbortController());
  const text = await fetch(`${list.dataset.own}&ids=${ids}`, { signal })
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (signal.aborted) return;
  byId("list-failed").hidden = text !== null;
  if (text === null) return;
  // The browser found nothing to scroll to when it came back to this page.
  const scroll = known.size ? scrollY : history.state?.scroll ?? 0;
  const top = anchor?.offsetTop;
  list.innerHTML = text;
  const moved = new Map(Object.entries(told("moved")));
  if (moved.size) stars.write(stars.read().map((id) => moved.get(id) ?? id));
  repaint();
  scrollTo(0, scroll + (anchor ? anchor.offsetTop - top : 0));
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  if (button.dataset.star && button.closest("#recommended")) return loadList(byId("recommended"));
  // The second click of a double click would meet the opposite button, or the undo.
  if (event.detail > 1 && button.matches("#star-all, #removed *")) return;
  if (button.id === "star-all") (allStarred(new Set(stars.read())) ? unstarAll : star)(listed());
  else if (button.id === "forget") unstarAll(told("missing"));
  else if (button.id === "restore") star(removed.read());
  else if (button.id === "discard") removed.write([]);
  if (!button.closest("#removed")) return;
  repaint();
  loadList();
});

document.addEventListener("painted", ({ detail }) => {
  ({ stars, removed, star, unstarAll } = detail);
  paintList(new Set(stars.read()));
});

document.addEventListener("DOMContentLoaded", () => loadList());
addEventListener("storage", () => loadList());
addEventListener("pageshow", ({ persisted }) => persisted && loadList());
