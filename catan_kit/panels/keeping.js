// Keeps what the player enters. The other end is `served` in _page.py.
//
// The browser's storage holds one record for all tabs: the panels' `state`, and the acts that are
// `waiting` to be played on it. An act is stored first, and stays until a kernel has replied with
// the state that follows. So nothing depends on a kernel, a connection or a tab staying alive.

const RECORD = "catan-panels-record";
const BARE_STATE = "catan-panels"; // all that version 0.1 stored
const THIS_TAB = crypto.randomUUID();

let question = null; // the one that the kernel has yet to answer
let questions = 0;
let stateOnScreen = null;

const find = (selector) => document.querySelector(selector);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const isReady = () => document.documentElement.matches(".catan-ready");

async function appears(selector) {
  while (!find(selector)) await pause(50);
  return find(selector);
}

function record() {
  const first = { state: localStorage.getItem(BARE_STATE) ?? "", waiting: [], version: 0 };
  return JSON.parse(localStorage.getItem(RECORD)) ?? first;
}

/** Only the tab that stored last plays the waiting acts, so each of them counts once. */
function store(changes) {
  localStorage.setItem(RECORD, JSON.stringify({ ...record(), ...changes, tab: THIS_TAB }));
}

function act(name, text) {
  store({ waiting: [...record().waiting, [name, text]] });
  ask();
}

// Asking the kernel

function ask() {
  const inbox = find(".catan-inbox input");
  const { state, waiting, version, tab } = record();
  const acts = tab === THIS_TAB ? waiting : [];
  if (question || !inbox || (state === stateOnScreen && !acts.length)) return;
  question = { number: ++questions, state, acts, version, time: Date.now() };
  inbox.value = JSON.stringify(question);
  inbox.dispatchEvent(new Event("change", { bubbles: true }));
}

function hear() {
  const reply = JSON.parse(find(".catan-outbox output")?.textContent ?? "null");
  if (!question || reply?.number !== question.number) return;
  const { waiting, version, tab } = record();
  if (!question.acts.length) {
    stateOnScreen = question.state;
  } else {
    stateOnScreen = reply.state;
    if (tab === THIS_TAB && version === question.version) {
      const rest = waiting.slice(question.acts.length);
      store({ state: reply.state, waiting: rest, version: version + 1 });
    }
  }
  question = null;
  ask();
  if (question) return;
  document.documentElement.classList.add("catan-ready");
  keepAddress();
}

// The address. It has the entries after its #, which is never sent to a server.

/**
 * Open any link that is in the address, and only then write the entries there. An address that the
 * page wrote itself, met again by Back or a reload, is no link. Writing also drops the token, whose
 * work a cookie has taken over.
 */
function keepAddress() {
  if (location.hash.includes("=") && !history.state?.written) {
    finishTyping();
    act("link", location.hash.slice(1));
  }
  const pairs = record().state.split("&");
  const entries = pairs.filter((pair) => !/^\w+\.undo\d*-/.test(pair)).join("&");
  history.replaceState({ written: true }, "", `${location.pathname}#${entries}`);
}

// Hearing the player. A control's name is in a class, such as "acts:dice.rolls".

function report(control, text) {
  const name = control.closest("[class*='acts:']")?.className.match(/acts:(\S+)/)[1];
  if (name) act(name, text);
}

function finishTyping() {
  const box = find(".typing");
  box?.dispatchEvent(new Event("change", { bubbles: true }));
  box?.blur();
}

/** Widgets stop some events from bubbling, so these are caught on their way down. */
function on(type, selector, react) {
  const heard = (event) => {
    const element = event.target.closest?.(selector);
    if (element) react(element, event);
  };
  addEventListener(type, heard, { capture: true });
}

on("click", ".catan button", (button) => report(button, button.value));
on("change", ".catan input[type=checkbox]", (box) => report(box, box.checked ? "yes" : ""));
on("change", ".catan :is(select, input[type=text])", (box) => report(box, box.value));
on("input", ".catan input[type=text]", (box) => box.classList.add("typing"));
on("focusout", ".typing", (box) => box.classList.remove("typing"));
on("keydown", ".typing", (box, { key }) => key === "Enter" && box.classList.remove("typing"));

function hearSlider(widget) {
  const slider = widget.querySelector(".noUi-target").noUiSlider;
  const readout = widget.querySelector(".widget-readout");
  const moved = () => report(widget, String(Math.round(slider.get())));
  slider.on("slide", moved);

  // A number that is typed beside the slider moves it only once the widget has read it.
  let typed = false;
  const finished = () => {
    if (typed) setTimeout(moved);
    typed = false;
  };
  readout.addEventListener("input", () => (typed = true));
  readout.addEventListener("blur", finished);
  readout.addEventListener("keydown", ({ key }) => key === "Enter" && finished());
}

async function keepEntries() {
  if (!localStorage.getItem(RECORD)) history.replaceState(null, ""); // only the address is left
  keepAddress();
  store({}); // this tab takes over whatever another left waiting
  addEventListener("storage", ask);
  addEventListener("pagehide", finishTyping);
  document.addEventListener("visibilitychange", finishTyping);
  addEventListener("hashchange", keepAddress);

  const outbox = await appears(".catan-outbox");
  new MutationObserver(hear).observe(outbox, { childList: true, subtree: true });
  await appears(".catan-inbox input");
  ask();
  await appears(".catan-ready");
  document.querySelectorAll(".widget-slider").forEach(hearSlider);
}

keepEntries();
