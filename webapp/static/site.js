// Every page works without this script. It adds two things:
//   data-in-place  links and forms inside such an element update the page without leaving it
//                  (but for links that have data-leaves)
//   data-live      such a form refreshes the element it names while one types
// After an update in place, the document gets the event `updated`.

const TYPING_PAUSE = 120;
const SCROLL_PAUSE = 150;

const byId = (id) => document.getElementById(id);
const here = () => location.pathname + location.search;

// One request at a time, for the whole page: a new one cancels the one before, so that a slow
// answer can never overwrite a newer one.
let pending = new AbortController();
let typing;
let shown = here();

function supersede() {
  clearTimeout(typing);
  pending.abort();
  pending = new AbortController();
  byId("main").removeAttribute("aria-busy");
  return pending.signal;
}

// The text at `address`, or null if it was superseded or failed. After a failure, an ordinary
// visit to `page` shows the server's own account of what went wrong.
async function load(address, signal, page = address) {
  const text = await fetch(address, { signal })
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (signal.aborted) return null;
  if (text === null) {
    supersede();
    location.assign(page);
  }
  return text;
}

function addressOf(form) {
  const address = new URL(form.action);
  address.search = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  return address;
}

function setParameter(link, name, value) {
  const parameters = new URLSearchParams(link.search);
  if (value) parameters.set(name, value);
  else parameters.delete(name);
  link.search = parameters;
}

function announce(part) {
  const status = part.querySelector("[data-status]");
  if (status) byId("status").textContent = status.textContent;
}

// Puts in the changing parts of `page`, keeping the focus and whatever the visitor has opened.
function show(page) {
  const focusWasInside = byId("main").contains(document.activeElement);
  const key = document.activeElement?.dataset.key;
  const opened = [...document.querySelectorAll("details[id][open]")].map((part) => part.id);
  const drawer = byId("facets");
  const drawerScroll = drawer?.showPopover && drawer.matches(":popover-open") ? drawer.scrollTop : null;

  document.title = page.title;
  const feed = 'link[type="application/atom+xml"]';
  if (page.querySelector(feed)) document.querySelector(feed)?.replaceWith(page.querySelector(feed));
  const query = "#search [name=q]";
  const [box, fresh] = [document.querySelector(query), page.querySelector(query).defaultValue];
  if (box.defaultValue !== fresh) box.value = box.defaultValue = fresh;
  byId("to-advanced").href = page.getElementById("to-advanced").getAttribute("href");
  setParameter(byId("to-advanced"), "q", box.value);
  for (const id of ["main", "kept", "footer"]) byId(id).replaceWith(page.getElementById(id));

  for (const id of opened) byId(id)?.setAttribute("open", "");
  if (drawerScroll !== null && byId("facets")) {
    byId("facets").showPopover();
    byId("facets").scrollTop = drawerScroll;
  }
  if (focusWasInside) {
    const same = key && document.querySelector(`[data-key="${CSS.escape(key)}"]`);
    (same || byId("total"))?.focus({ preventScroll: true });
  }
  announce(byId("main"));
  document.dispatchEvent(new Event("updated"));
}

function rememberScroll() {
  if (shown === here()) history.replaceState({ scroll: scrollY }, "");
}

async function visit(address, { push = true, scroll = scrollY } = {}) {
  const signal = supersede();
  byId("main").setAttribute("aria-busy", "true");
  const text = await load(address, signal);
  if (text === null) return;
  if (push) {
    rememberScroll();
    history.pushState({ scroll }, "", address);
  }
  shown = here();
  show(new DOMParser().parseFromString(text, "text/html"));
  scrollTo(0, scroll);
}

async function refresh(form, signal) {
  const address = addressOf(form);
  const fragment = new URL(address);
  fragment.searchParams.set("fragment", "1");
  const text = await load(fragment, signal, address);
  if (text === null) return;
  const target = byId(form.dataset.live);
  target.innerHTML = text;
  announce(target);
  if ("inAddress" in form.dataset) {
    history.replaceState(history.state, "", address);
    shown = here();
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-in-place] a[href]");
  if (!link || event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if ("leaves" in link.dataset) return;
  event.preventDefault();
  const toTop = link.closest("[data-in-place]").dataset.inPlace === "top";
  visit(link.getAttribute("href"), toTop ? { scroll: 0 } : {});
});

// A menu closes on a click elsewhere, on a choice and on Escape.
document.addEventListener("click", ({ target }) => {
  const menu = document.querySelector(".menu[open]");
  if (menu && !menu.firstElementChild.contains(target)) menu.open = false;
});

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.firstElementChild.focus();
});

document.addEventListener("submit", (event) => {
  if (!event.target.closest("[data-in-place]")) {
    supersede();
    return;
  }
  event.preventDefault();
  visit(addressOf(event.target));
});

document.addEventListener("input", ({ target: { form } }) => {
  if (form?.id === "search") setParameter(byId("to-advanced"), "q", form.elements.q.value);
  if (!form?.dataset.live) return;
  if ("inAddress" in form.dataset) {
    for (const link of document.querySelectorAll("#footer a[hreflang]")) {
      setParameter(link, "q", form.elements.q.value);
    }
  }
  const signal = supersede();
  typing = setTimeout(() => refresh(form, signal), TYPING_PAUSE);
});

addEventListener("popstate", ({ state }) => {
  // A jump within the page, or a return to it before its successor had loaded.
  if (shown === here()) supersede();
  else visit(location.href, { push: false, scroll: state?.scroll ?? 0 });
});

let scrolling;
addEventListener("scroll", () => {
  clearTimeout(scrolling);
  scrolling = setTimeout(rememberScroll, SCROLL_PAUSE);
}, { passive: true });
