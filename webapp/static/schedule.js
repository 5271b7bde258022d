// The schedule of the visitor's stars, which reader.js hands over with each `painted` event.

const byId = (id) => document.getElementById(id);
const schedule = document.querySelector("[data-schedule]");

let stars;
let isOwnSchedule;
let loading = new AbortController();

// A list is the visitor's own if it has just their stars, or had them earlier in this tab.
function isOwn(ids) {
  const key = `paperfacet${byId("toast").dataset.root}:own:${ids}`;
  const isNow = ids === sorted(stars.read());
  try {
    if (isNow) sessionStorage.setItem(key, "1");
    return sessionStorage.getItem(key) !== null;
  } catch {
    return isNow;
  }
}

const scheduled = schedule.dataset.ids?.split(",").filter(Boolean);
const sorted = (ids) => [...ids].sort().join();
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
  const text = await fetch(address, { signal })
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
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

document.addEventListener("painted", ({ detail }) => {
  ({ stars } = detail);
  isOwnSchedule ??= Boolean(scheduled) && isOwn(sorted(scheduled));
  paintSchedule(stars.read());
});
