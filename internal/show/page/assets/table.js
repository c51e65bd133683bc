// The table of a class. A column is known by its kind, never by its place.

const tableRows = () => document.querySelector("tbody").rows;
const addressOf = (index) => "#" + (index + 1);

function buildTable(onChoose) {
  $("class").hidden = false;
  $("tally").textContent = data.tally;
  const headings = data.columns.map(({ title, kind }) => element("th", kind, title));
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
    document.querySelector("tbody").append(row);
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
  tableRows()[index]?.setAttribute("aria-current", "true");
}

function returnToRow(index) {
  const row = tableRows()[index];
  row.querySelector("a").focus({ preventScroll: true });
  row.scrollIntoView({ block: "center" });
}
