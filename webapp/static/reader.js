// Stars, opened papers and copying. The lists of ids stay in the browser.

const ID = /^[\w.~-]{1,200}$/;
const MOST_REMEMBERED = 5000;
const TOAST_TIME = 2500;

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];

const toast = byId("toast");
const limit = Number(toast.dataset.limit);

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
  document.dispatchEvent(new CustomEvent("painted", { detail: { stars, dismissed, removed, star, unstarAll } }));
}

async function textAt(address) {
  const response = await fetch(address);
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
  const id = control?.dataset.star;
  if (id) (stars.read().includes(id) ? unstar : star)([id]);
  else if (control?.matches("a")) followed(control, event);
});

document.addEventListener("updated", paint);
addEventListener("storage", paint);
addEventListener("pageshow", ({ persisted }) => persisted && paint());

// By then the page's own scripts are listening too.
document.addEventListener("DOMContentLoaded", () => {
  const reading = document.querySelector("[data-reading]");
  if (reading) markOpened(reading.dataset.reading);
  else paint();
});
