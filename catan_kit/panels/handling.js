// What ipywidgets leaves out for keyboards, phones and screen readers. It builds on keeping.js.

const SCROLL = "catan-scroll";

on("focusin", ".catan :is(textarea[readonly], .sheet input)", (box) => box.select());

// Tab passes the grid in one step, and the arrows move about in it.
on("keydown", ".sheet input", (cell, event) => {
  const cells = [...document.querySelectorAll(".sheet input")];
  const width = cell.closest(".sheet-row").querySelectorAll("input").length;
  const steps = { ArrowUp: -width, ArrowDown: width };
  if (cell.selectionStart === 0) steps.ArrowLeft = -1;
  if (cell.selectionEnd === cell.value.length) steps.ArrowRight = 1;
  step(cells, cell, steps, event);
});

// Likewise for the numbered rolls.
on("keydown", ".rolls button", (tile, event) => {
  const tiles = [...tile.parentElement.children];
  if (event.key === "Tab") tiles.at(event.shiftKey ? 0 : -1).focus();
  step(tiles, tile, { ArrowLeft: -1, ArrowRight: 1 }, event);
});

function step(controls, from, steps, event) {
  const next = controls[controls.indexOf(from) + steps[event.key]];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

async function fitOut() {
  await appears(".catan-ready");
  for (const mode of ["numeric", "decimal"]) {
    for (const box of document.querySelectorAll(`.${mode} input`)) box.inputMode = mode;
  }
  // A slider's label is not tied to its handle, which is what a screen reader is on.
  for (const slider of document.querySelectorAll(".widget-slider")) {
    slider.querySelector("[role=slider]").ariaLabel = slider.querySelector("label").textContent;
  }
  const panels = find("#rendered_cells");
  panels.scrollTop = Number(sessionStorage.getItem(SCROLL));
  addEventListener("pagehide", () => sessionStorage.setItem(SCROLL, panels.scrollTop));
}

fitOut();
