const body = document.querySelector("tbody");
const rows = [...body.rows];
const texts = rows.map(row => [...row.cells].map(cell => cell.textContent).join("\n").toLowerCase());
const search = document.getElementById("search");

search.addEventListener("input", () => {
  const wanted = search.value.trim().toLowerCase();
  rows.forEach((row, i) => { row.hidden = !texts[i].includes(wanted); });
  document.getElementById("shown").value = wanted ? rows.filter(row => !row.hidden).length + " shown" : "";
});

const headings = [...document.querySelectorAll("th")];
const collator = new Intl.Collator("en", { numeric: true });
headings.forEach((heading, column) => heading.addEventListener("click", () => {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  headings.forEach(other => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const keyed = rows.map(row => [row.cells[column].textContent, row]);
  keyed.sort((a, b) => sign * collator.compare(a[0], b[0]));
  body.replaceChildren();
  body.append(...keyed.map(pair => pair[1]));
}));

document.getElementById("all")?.addEventListener("change", event => {
  document.querySelector("table").classList.toggle("all", event.target.checked);
});
