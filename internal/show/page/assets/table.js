// The table of a class. A column is known by its kind, never by its place.

const tableRows = []; // by the index of the entry, however they are sorted
const addressOf = (index) => "#" + (index + 1);

function buildTable(onChoose) {
  $("class").hidden = false;
  $("tally").textContent = data.tally;
  $("search").placeholder = $("search").ariaLabel = words.search;
  $("search").oninput = () => showRowsWith($("search").value);
  const headings = data.columns.map(heading);
  document.querySelector("thead").append(element("tr", "", ...headings));
  data.entries.forEach((entry, index) => {
    const cells = entry.row.map((text, i) => tableCell(entry, index, data.columns[i]?.kind, text));
    const row = element("tr", "", ...cells);
    row.onclick = (event) => {
      const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
      if (wantsNewTab) return;
      event.preventDefault();
      onChoose(addressOf(index));
    };
    tableRows.push(row);
  });
  document.querySelector("tbody").append(...tableRows);
  sortBy(0, headings[0]);
}

function heading({ title, kind }, column) {
  const button = element("button", "", title);
  const cell = element("th", kind, button);
  button.onclick = () => sortBy(column, cell);
  return cell;
}

// Digits count as numbers, so student2 comes before student10. A second time reverses the order.
function sortBy(column, headingCell) {
  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
  const direction = headingCell.ariaSort === "ascending" ? -1 : 1;
  for (const other of document.querySelectorAll("th")) other.removeAttribute("aria-sort");
  headingCell.ariaSort = direction > 0 ? "ascending" : "descending";
  const cellOf = (index) => data.entries[index].row[column];
  const isBlank = (index) => cellOf(index) === "-";
  const order = [...tableRows.keys()].sort((a, b) => isBlank(a) - isBlank(b) || direction * collator.compare(cellOf(a), cellOf(b)));
  document.querySelector("tbody").append(...order.map((index) => tableRows[index]));
}

function showRowsWith(typed) {
  const plain = (text) => text.normalize().toLowerCase(); // macOS spells Korean names letter by letter
  const terms = plain(typed).split(/\s+/);
  data.entries.forEach((entry, index) => {
    const text = plain(entry.row.join(" "));
    tableRows[index].hidden = !terms.every((term) => text.includes(term));
  });
}

function tableCell(entry, index, kind, text) {
  const cell = element("td", kind, text);
  if (kind === "name") cell.replaceChildren(Object.assign(element("a", "", text), { href: addressOf(index) }));
  if (kind === "outcome") cell.replaceChildren(badge(entry));
  if (kind === "counterexample") cell.title = text;
  return cell;
}

function markRow(index) {
  document.querySelector("tr[aria-current]")?.removeAttribute("aria-current");
  tableRows[index]?.setAttribute("aria-current", "true");
}

function returnToRow(index) {
  const row = tableRows[index];
  row.querySelector("a").focus({ preventScroll: true });
  row.scrollIntoView({ block: "center" });
}
