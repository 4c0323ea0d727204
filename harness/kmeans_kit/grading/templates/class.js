"use strict";
const table = document.getElementById("class");
const rows = [...table.tBodies[0].rows];
const headings = [...table.tHead.rows[0].cells];
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

function compare(a, b) {
  if ("number" in a.dataset) return a.dataset.number - b.dataset.number;
  return collator.compare(a.textContent.trim(), b.textContent.trim());
}

headings.forEach((heading, column) => {
  heading.addEventListener("click", () => {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    headings.forEach((each) => each.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    table.tBodies[0].append(...rows.sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
  });
  heading.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    heading.click();
  });
});

// Müller is found as "muller" and as "mueller".
function searchable(words) {
  const lower = words.toLowerCase().replaceAll("ß", "ss");
  const speltOut = lower.replaceAll("ä", "ae").replaceAll("ö", "oe").replaceAll("ü", "ue");
  return `${lower} ${speltOut} ${lower.normalize("NFD").replace(/\p{M}/gu, "")}`;
}

const search = document.getElementById("search");
const texts = new Map(rows.map((row) => [row, searchable(row.textContent)]));
search.hidden = false;
search.addEventListener("input", () => {
  const wanted = search.value.toLowerCase().replaceAll("ß", "ss").split(/\s+/);
  for (const row of rows) row.hidden = !wanted.every((word) => texts.get(row).includes(word));
  document.getElementById("shown").textContent = rows.filter((row) => !row.hidden).length;
});

for (const button of document.querySelectorAll(".example button")) {
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => button.closest(".example").requestFullscreen());
}

// Paper cannot be unfolded.
let shut = [];
addEventListener("beforeprint", () => {
  shut = [...document.querySelectorAll("section > details:not([open])")];
  shut.forEach((each) => { each.open = true; });
});
addEventListener("afterprint", () => shut.forEach((each) => { each.open = false; }));
