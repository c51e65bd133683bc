// Starts the page, and keeps it in step with its address: #5 is the fifth entry, and any other is the table.

const NONE = -1;
const hasTable = data.entries.length > 1;
let openIndex = NONE;

function indexInAddress() {
  const index = Number(location.hash.slice(1)) - 1;
  return data.entries[index] ? index : NONE;
}

function firstFailedIndex() {
  const index = data.entries.findIndex((entry) => entry.verdict && entry.verdict !== "AC");
  return index === NONE ? 0 : index;
}

function openEntry(index) {
  const entry = data.entries[index];
  const story = data.stories?.[entry.story];
  openIndex = index;
  pause();
  markRow(index);
  writeDetails(entry);
  $("replay").hidden = !story;
  if (story) load(story, false);
  letTabReachScrollingBoxes();
}

// The entry is drawn first, as its height decides how far the page can scroll.
function visitEntry(index) {
  if (index !== openIndex) openEntry(index);
  $("name").focus({ preventScroll: true });
  $("entry").scrollIntoView();
}

function followAddress() {
  const index = indexInAddress();
  if (index !== NONE) return visitEntry(index);
  pause();
  returnToRow(openIndex);
}

function goTo(address) {
  if (location.hash === address) followAddress(); // no event would come
  else location.hash = address;
}

function setUpClass() {
  buildTable(goTo);
  $("to-table").hidden = false;
  $("to-table").textContent = "↑ " + words.toTable;
  $("to-table").onclick = (event) => {
    event.preventDefault();
    goTo($("to-table").hash);
  };
  history.scrollRestoration = "manual"; // the address decides
  addEventListener("hashchange", followAddress);
}

function setUpDescription() {
  $("description").hidden = !data.description;
  $("description").open = !hasTable;
  $("description").querySelector("summary").textContent = words.description;
  $("description").querySelector("pre").textContent = data.description;
}

setUpPlayer();
setUpDescription();
addEventListener("resize", letTabReachScrollingBoxes);
if (hasTable) setUpClass();
if (hasTable && indexInAddress() !== NONE) visitEntry(indexInAddress());
else openEntry(firstFailedIndex());
