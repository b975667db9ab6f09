// Sorting and filtering for a table inside <div class="sortable">.
addEventListener("DOMContentLoaded", () => {
  for (const box of document.querySelectorAll(".sortable")) {
    const body = box.querySelector("tbody");
    const headings = [...box.querySelectorAll("th")];
    const label = Object.assign(document.createElement("label"), { textContent: "Filter " });
    const filter = label.appendChild(document.createElement("input"));
    box.before(label);
    filter.addEventListener("input", () => {
      const wanted = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
      for (const row of body.rows) {
        const words = [...row.cells].flatMap((cell) => cell.textContent.toLowerCase().split(" "));
        row.hidden = !wanted.every((start) => words.some((word) => word.startsWith(start)));
      }
    });
    headings.forEach((heading, column) => {
      const button = Object.assign(document.createElement("button"), { textContent: heading.textContent });
      heading.replaceChildren(button);
      button.addEventListener("click", () => {
        const sign = heading.ariaSort === "ascending" ? -1 : 1;
        headings.forEach((other) => other.removeAttribute("aria-sort"));
        heading.ariaSort = sign > 0 ? "ascending" : "descending";
        const text = (row) => row.cells[column].textContent;
        const order = (a, b) => text(a) - text(b) || text(a).localeCompare(text(b));
        body.append(...[...body.rows].sort((a, b) => sign * order(a, b)));
      });
    });
  }
});
