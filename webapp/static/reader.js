// Stars, opened papers, the reading list and copying. The lists of ids stay in the browser.

const ID = /^[\w.~-]{1,200}$/;
const MOST_REMEMBERED = 5000;
const TOAST_TIME = 2500;

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];

const toast = byId("toast");
const limit = Number(toast.dataset.limit);
const list = byId("list");
const schedule = document.querySelector("[data-schedule]");

// A list of ids, newest first. It is read afresh each time, as another tab may have changed it.
function shelf(name, size) {
  // Sites under different prefixes of one host share their storage, but not their papers.
  const key = `paperfacet${toast.dataset.root}:${name}`;
  let unsaved = null;
  return {
    read() {
      try {
        const ids = unsaved ?? JSON.parse(localStorage.getItem(key));
        return ids.filter((id) => typeof id === "string" && ID.test(id)).slice(0, size);
      } catch {
        return [];
      }
    },
    // False if the browser refused. The ids then last as long as the page.
    write(ids) {
      unsaved = [...new Set(ids)].slice(0, size);
      try {
        localStorage.setItem(key, JSON.stringify(unsaved));
      } catch {
        return false;
      }
      unsaved = null;
      return true;
    },
  };
}

const stars = shelf("stars", limit);
// What was unstarred all at once, until it is starred again or the offer to undo is dismissed.
const removed = shelf("removed", MOST_REMEMBERED);
const opened = shelf("opened", MOST_REMEMBERED);
const dismissed = shelf("dismissed", MOST_REMEMBERED);

let fading;
function say(what) {
  toast.textContent = toast.dataset[what];
  clearTimeout(fading);
  fading = setTimeout(() => (toast.textContent = ""), TOAST_TIME);
}

// A full list takes no more: it never drops an old star for a new one.
function star(ids) {
  const before = stars.read();
  const fresh = ids.filter((id) => !before.includes(id));
  const taken = fresh.slice(0, limit - before.length);
  if (!stars.write([...taken, ...before])) say("unsaved");
  else say(taken.length < fresh.length ? "full" : "starred");
  if (removed.read().length) removed.write(removed.read().filter((id) => !taken.includes(id)));
  paint();
}

function unstarAll(ids) {
  removed.write([...stars.read().filter((id) => ids.includes(id)), ...removed.read()]);
  unstar(ids);
}

function unstar(ids) {
  say(stars.write(stars.read().filter((id) => !ids.includes(id))) ? "unstarred" : "unsaved");
  paint();
}

function markOpened(id) {
  opened.write([id, ...opened.read()]);
  paint();
}

function paint() {
  const starred = new Set(stars.read());
  const seen = new Set(opened.read());
  for (const button of all("[data-star]")) {
    button.hidden = false;
    button.setAttribute("aria-pressed", starred.has(button.dataset.star));
  }
  for (const hit of all("[data-paper]")) hit.querySelector(".opened").hidden = !seen.has(hit.dataset.paper);
  byId("star-count").textContent = starred.size || "";
  if (list) paintList(starred);
  if (schedule) paintSchedule([...starred]);
  document.dispatchEvent(new CustomEvent("painted", { detail: { stars, dismissed } }));
}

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

let loading = new AbortController();

// A list is the visitor's own if it has just their stars, or had them earlier in this tab.
function isOwn(ids) {
  const key = `paperfacet${toast.dataset.root}:own:${ids}`;
  const isNow = ids === sorted(stars.read());
  try {
    if (isNow) sessionStorage.setItem(key, "1");
    return sessionStorage.getItem(key) !== null;
  } catch {
    return isNow;
  }
}

const scheduled = schedule?.dataset.ids?.split(",").filter(Boolean);
const sorted = (ids) => [...ids].sort().join();
const isOwnSchedule = scheduled && isOwn(sorted(scheduled));
let scheduleFor = scheduled ? sorted(scheduled) : "";

// The server finds the clashes. On the visitor's own schedule, the counts, the links and the
// address follow the stars too, while an unstarred paper stays, so that a slip can be undone.
async function paintSchedule(ids) {
  const own = byId("own-schedule");
  own.hidden = false;
  own.search = own.search.replace(/ids=[^&]*/, `ids=${ids}`);
  own.querySelector(".count").textContent = ids.length || "";
  if (isOwnSchedule) own.setAttribute("aria-current", "true");
  else if (scheduled || !schedule.querySelector(".clash")) return;
  if (scheduleFor === sorted(ids)) return;
  const address = isOwnSchedule ? location.href.replace(/([?&])ids=[^&#]*/, `$1ids=${ids}`) : own.href;
  scheduleFor = sorted(ids);
  if (isOwnSchedule && isOwn(scheduleFor)) history.replaceState(history.state, "", address);
  loading.abort();
  const { signal } = (loading = new AbortController());
  const text = await textAt(address, signal).catch(() => null);
  if (signal.aborted) return;
  // What is on the page would mislead, and a visit shows what went wrong.
  if (text === null) return isOwnSchedule ? location.reload() : (scheduleFor = null);
  const fresh = new DOMParser().parseFromString(text, "text/html");
  const lacksPaper = [...fresh.querySelectorAll("p.clash")].some((note) => !byId(note.id));
  if (isOwnSchedule && lacksPaper) return location.reload();
  for (const part of schedule.querySelectorAll(isOwnSchedule ? "[data-starred]" : "p.clash")) {
    part.replaceChildren(...(fresh.getElementById(part.id)?.childNodes ?? []));
  }
}

// Fills in the visitor's own list, unless the page has every starred paper already. An `anchor`
// below the list stays where it is in the window.
async function loadList(anchor) {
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
  paint();
  scrollTo(0, scroll + (anchor ? anchor.offsetTop - top : 0));
}

function refresh() {
  paint();
  if (list?.dataset.own) loadList();
}

async function textAt(address, signal) {
  const response = await fetch(address, { signal });
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

// Where copying fails, the link is followed: it leads to the same thing, to be copied by hand.
async function copy(link, text, done) {
  try {
    // Safari lets only the click itself write, so it is handed the promise of the text.
    const blob = Promise.resolve(text).then((value) => new Blob([value], { type: "text/plain" }));
    if (window.ClipboardItem) await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    else await navigator.clipboard.writeText(await text);
    say(done);
  } catch {
    location.assign(link.href);
  }
}

function pressed(button) {
  const starred = new Set(stars.read());
  const id = button.dataset.star;
  if (id) (starred.has(id) ? unstar : star)([id]);
  else if (button.id === "star-all") (allStarred(starred) ? unstarAll : star)(listed());
  else if (button.id === "forget") unstarAll(told("missing"));
  else if (button.id === "restore") star(removed.read());
  else if (button.id === "discard") removed.write([]);
  if (button.closest("#removed")) refresh();
  if (id && list?.dataset.own && button.closest("#recommended")) loadList(byId("recommended"));
}

function followed(link, event) {
  if (link.matches(".hit .out")) markOpened(link.closest(".hit").dataset.paper);
  if (!navigator.clipboard || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (!link.matches("[data-cite], #share")) return;
  event.preventDefault();
  if (link.id === "share") copy(link, link.href, "shared");
  else copy(link, textAt(link.href), "cited");
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("button, a");
  // The second click of a double click would meet the opposite button, or the undo.
  if (event.detail > 1 && control?.matches("#star-all, #removed *")) return;
  if (control?.matches("button")) pressed(control);
  else if (control) followed(control, event);
});

document.addEventListener("updated", paint);
addEventListener("storage", refresh);
addEventListener("pageshow", ({ persisted }) => persisted && refresh());

const reading = document.querySelector("[data-reading]");
if (reading) markOpened(reading.dataset.reading);
refresh();
