// "For you" and the recommendations under a reading list. reader.js has the starred and the
// dismissed ids, and hands them over with each `painted` event.

const byId = (id) => document.getElementById(id);
const hitsIn = (id) => [...byId(id).querySelectorAll("[data-paper]")];
const idsIn = (id) => hitsIn(id).map((hit) => hit.dataset.paper);
const sorted = (ids) => [...ids].sort().join();
const inAddress = (name) => new URLSearchParams(location.search).getAll(name);

const section = byId("recommended");
const isOwn = Boolean(byId("list")?.dataset.own);
const scrolledTo = history.state?.scroll ?? 0;

let stars, dismissed;
// The list and the dismissals for which the recommendations on the page were made.
let shownFor = null;
let loading = new AbortController();

// Puts as many of the newest ids of each list into a link's address as that takes.
function setPapers(link, lists) {
  const parameters = new URLSearchParams(link.search);
  for (const [name, ids] of Object.entries(lists)) {
    parameters.delete(name);
    for (const id of ids.slice(0, Number(link.dataset.limit))) parameters.append(name, id);
  }
  link.search = parameters;
  return parameters;
}

function paintForYou(link) {
  const parameters = setPapers(link, { like: stars.read(), not_like: dismissed.read() });
  // A page that is for this reader already offers the order as "Most alike".
  link.hidden = ["", sorted(inAddress("like"))].includes(sorted(parameters.getAll("like")));
}

const examples = () => (isOwn ? stars.read() : idsIn("list"));
const unwanted = () => [...dismissed.read(), ...inAddress("not_like")];
const wanted = () => new URLSearchParams({ ids: examples(), not_like: unwanted() });

async function load() {
  const body = wanted();
  shownFor = `${body}`;
  loading.abort();
  const { signal } = (loading = new AbortController());
  const text = await fetch(section.dataset.source, { method: "POST", body, signal })
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (signal.aborted) return;
  const isFirst = !section.firstElementChild;
  const hadFocus = section.contains(document.activeElement);
  section.innerHTML = text ?? '<p class="remark" role="alert"></p>';
  if (text === null) section.firstElementChild.textContent = section.dataset.failed;
  document.dispatchEvent(new Event("updated"));
  if (hadFocus) byId("recommended-title")?.focus();
  // The page was too short for this when the browser came back to it.
  else if (isFirst && scrolledTo > scrollY) scrollTo(0, scrolledTo);
}

// What is starred or dismissed stays in its place until the reader asks for an update, so that
// nothing moves under the pointer and a slip can be undone.
function paintSection() {
  const gone = new Set(dismissed.read());
  if (shownFor === null && !isOwn && !gone.size) shownFor = `${wanted()}`;
  const isStale = shownFor !== `${wanted()}`;
  section.hidden = !wanted().get("ids");
  const canLoad = idsIn("list").length && !section.hidden;
  if (isStale && canLoad && (shownFor === null || !hitsIn("recommended").length)) load();
  for (const hit of hitsIn("recommended")) {
    const isGone = hit.classList.toggle("dismissed", gone.has(hit.dataset.paper));
    hit.querySelector(".dismiss").hidden = isGone;
    hit.querySelector(".undo").hidden = !isGone;
  }
  // A starred paper that has been deleted is not in the list.
  const listed = new Set(idsIn("list"));
  for (const link of section.querySelectorAll("a[data-limit]")) {
    setPapers(link, { like: examples().filter((id) => listed.has(id)), not_like: unwanted() });
  }
  if (!byId("undismiss")) return;
  byId("undismiss").hidden = !wanted().get("not_like");
  byId("recommend-again").hidden = shownFor === `${wanted()}`;
}

function toggle(hit) {
  const id = hit.dataset.paper;
  const others = dismissed.read().filter((other) => other !== id);
  const isUndo = hit.classList.contains("dismissed");
  dismissed.write(isUndo ? others : [id, ...others]);
  paintSection();
  hit.querySelector(isUndo ? ".dismiss" : ".undo").focus();
}

function bringBack() {
  const kept = location.search.slice(1).split("&").filter((pair) => !pair.startsWith("not_like="));
  if (inAddress("not_like").length) history.replaceState(history.state, "", `?${kept.join("&")}`);
  dismissed.write([]);
  load();
}

section?.addEventListener("click", (event) => {
  const control = event.target.closest(".dismiss, .undo, #undismiss, #recommend-again");
  if (!control) return;
  event.preventDefault();
  // The second click of a double click would meet the opposite button.
  if (event.detail > 1) return;
  if (control.id === "undismiss") bringBack();
  else if (control.id === "recommend-again") load();
  else toggle(control.closest(".hit"));
});

document.addEventListener("painted", ({ detail }) => {
  ({ stars, dismissed } = detail);
  if (byId("for-you")) paintForYou(byId("for-you"));
  if (section) paintSection();
});
