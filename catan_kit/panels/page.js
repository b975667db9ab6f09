// The browser's part of `catan panels`: it keeps what was entered, and says when the server is gone.
// The other end is `served` in _page.py.

const STATE = "catan-panels"; // in localStorage, so that a new tab starts where the last one was
const DRAFT = "catan-draft"; // in sessionStorage: text that was still being typed
const SCROLL = "catan-scroll";
const CHECK_EVERY_MS = 1000;

const find = (selector) => document.querySelector(selector);
const labelOf = (box) => box.labels[0]?.textContent;
const isTextBox = (element) => element?.matches(".catan input[type=text]");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function appears(selector) {
  while (!find(selector)) await pause(50);
  return find(selector);
}

function enter(box, text) {
  box.value = text;
  box.dispatchEvent(new Event("change", { bubbles: true }));
}

// Keeping the state. It lives after the # of the address, which is never sent to a server.

const stateInAddress = () => (location.hash.includes("=") ? location.hash.slice(1) : null);

function restore(state) {
  enter(find(".catan-inbox input"), `${Date.now()}#${state}`); // the time makes it a change
}

function save() {
  const state = find(".catan-outbox output").textContent;
  history.replaceState(null, "", `${location.pathname}${location.search}#${state}`);
  localStorage.setItem(STATE, state);
  const draft = JSON.parse(sessionStorage.getItem(DRAFT));
  const focused = document.activeElement;
  const stillTyping = isTextBox(focused) && labelOf(focused) === draft?.label;
  if (!stillTyping) sessionStorage.removeItem(DRAFT);
}

async function keepState() {
  const draft = JSON.parse(sessionStorage.getItem(DRAFT));
  await appears(".catan-inbox input");
  restore(stateInAddress() ?? localStorage.getItem(STATE) ?? "");
  await appears(".catan-outbox output");
  save();
  new MutationObserver(save).observe(find(".catan-outbox"), { childList: true, subtree: true });

  for (const box of document.querySelectorAll(".catan input[type=text]")) {
    if (draft && labelOf(box) === draft.label) enter(box, draft.text);
  }
  // ipywidgets does not tie a slider's label to its handle, which is what a screen reader is on.
  for (const slider of document.querySelectorAll(".widget-slider")) {
    slider.querySelector("[role=slider]").ariaLabel = slider.querySelector("label").textContent;
  }
  document.documentElement.classList.add("catan-ready");
  const panels = find("#rendered_cells");
  panels.scrollTop = Number(sessionStorage.getItem(SCROLL));

  addEventListener("pagehide", () => sessionStorage.setItem(SCROLL, panels.scrollTop));
  addEventListener("hashchange", () => {
    sessionStorage.removeItem(DRAFT);
    const pasted = stateInAddress();
    if (pasted) restore(pasted);
    else save(); // a jump to a heading has taken the state out of the address
  });
}

addEventListener("input", ({ target }) => {
  if (!isTextBox(target)) return;
  sessionStorage.setItem(DRAFT, JSON.stringify({ label: labelOf(target), text: target.value }));
  target.classList.add("typing");
});
addEventListener("focusout", ({ target }) => target.classList?.remove("typing"));
addEventListener("keydown", ({ target, key }) => key === "Enter" && target.classList.remove("typing"));

// Watching the connection

function disconnect(why) {
  find("#rendered_cells").inert = true;
  find("#catan-disconnected span").textContent = why;
  find("#catan-disconnected").hidden = false;
}

/** The server's HTTP status for this page's kernel, or 0 if there is no server. */
async function kernelStatus() {
  const { baseUrl, kernelId } = JSON.parse(find("#jupyter-config-data").textContent);
  try {
    const url = `${baseUrl}api/kernels/${kernelId}${location.search}`;
    return (await fetch(url, { cache: "no-store" })).status;
  } catch {
    return 0;
  }
}

async function watchConnection() {
  await appears("#jupyter-config-data");
  let status;
  do {
    await pause(CHECK_EVERY_MS);
    status = await kernelStatus();
  } while (status === 200);

  if (status === 0) {
    disconnect("Run “catan panels” again, and this page will carry on by itself.");
    find("#catan-disconnected button").hidden = true; // there is nothing to reconnect to yet
    while (status === 0) {
      await pause(CHECK_EVERY_MS);
      status = await kernelStatus();
    }
    if (status !== 403) return location.reload();
  }
  if (status === 403) disconnect("Open the address that “catan panels” printed.");
  else disconnect("This page was left idle, or its calculations stopped.");
}

// The Back button may bring the page out of the browser's cache, after its kernel has ended.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

keepState();
watchConnection();
