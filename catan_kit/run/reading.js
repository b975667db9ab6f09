// For reading on any screen, in the book and in a page from `catan run`. See also reading.css.

// A table or formula that is wider than the screen scrolls, and says so.
function cueToScroll(content) {
  const box = Object.assign(document.createElement("div"), { className: "scrolls" });
  const cue = Object.assign(document.createElement("p"), { className: "cue" });
  cue.textContent = "Scroll sideways for more →";
  content.replaceWith(cue, box);
  box.append(content);

  function update() {
    const hidden = box.scrollWidth - box.clientWidth;
    cue.hidden = hidden < 2;
    box.tabIndex = cue.hidden ? -1 : 0;
    box.classList.toggle("has-more", hidden - box.scrollLeft >= 2);
  }
  update();
  box.addEventListener("scroll", update);
  new ResizeObserver(update).observe(box);
}

// A click on a figure opens it over the page, large enough to read. Another click closes it.
function enlargeOnClick(image) {
  const button = Object.assign(document.createElement("button"), { className: "enlarge" });
  image.replaceWith(button);
  button.append(image);
  button.addEventListener("click", () => {
    const dialog = Object.assign(document.createElement("dialog"), { className: "enlarged" });
    dialog.append(
      Object.assign(document.createElement("button"), { textContent: "Close" }),
      Object.assign(new Image(), { src: image.src, alt: image.alt }),
    );
    dialog.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
  });
}

// The row or fold that the address names comes into sight.
function showTarget() {
  const target = document.querySelector("tr:target, details:target");
  if (target?.matches("details")) target.open = true;
  target?.scrollIntoView({ block: target.open ? "start" : "center", behavior: "instant" });
}

// A link in a row first leaves that row in the history, so that Back returns to it.
addEventListener("click", (event) => {
  const row = event.target.closest("a")?.closest("tr[id]");
  if (row) history.replaceState(null, "", `#${row.id}`);
});
addEventListener("hashchange", showTarget);

addEventListener("load", async () => {
  document.querySelectorAll("article table").forEach(cueToScroll);
  document.querySelectorAll("article img:not(a img)").forEach(enlargeOnClick);
  await window.MathJax?.startup?.promise;
  document.querySelectorAll("article mjx-container[display]").forEach(cueToScroll);
  showTarget(); // all of the above has moved it
});
