// The card that tells of one entry: its verdict, its texts, its likely faults and the edits that mend it.

function writeDetails(entry) {
  const parts = [titleBox(entry), groupBox(entry)];
  const viewers = (entry.viewers ?? []).map((settings) => new Viewer(settings, entry.differing ?? []));
  const outputs = viewers.filter((viewer) => viewer.isCompared);
  const boxes = [...viewers.map((viewer) => viewer.box), ...drawingsOf(entry.sketch), ...(entry.facts ?? []).map(factBox)];
  if (entry.conversation) boxes.push(conversationBox(entry.conversation));
  if (entry.differing) parts.push(differencesBox(entry, outputs));
  if (boxes.length > 0) parts.push(element("div", "facts", ...boxes));
  for (const fault of entry.faults ?? []) parts.push(faultBox(fault));
  for (const fix of entry.fixes ?? []) parts.push(fixBox(fix));
  for (const note of entry.notes ?? []) parts.push(element("p", "soft", note));
  $("details").replaceChildren(...parts.filter(Boolean));
  if (entry.differing) for (const output of outputs) output.showLine(entry.differing[0]);
}

function titleBox(entry) {
  const name = element("h2", "", entry.row[0]);
  name.id = "name";
  name.tabIndex = -1; // it takes the focus when its entry is opened
  const title = element("div", "", name);
  if (entry.verdict) title.append(element("p", "", badge(entry), " " + entry.meaning));
  else if (entry.meaning) title.append(element("p", "", badge(entry)));
  if (entry.score) title.append(element("p", "score", entry.score));
  return title;
}

// Returns nothing unless others are in the entry's group.
function groupBox(entry) {
  const links = data.entries.flatMap((other, index) => {
    const isInGroup = entry.group && other !== entry && other.group === entry.group;
    return isInGroup ? [Object.assign(element("a", "", other.row[0]), { href: addressOf(index) }), " "] : [];
  });
  return links.length > 0 && element("p", "members", words.sameGroup + " ", ...links);
}

// The first difference is shown from the start, and the button goes round the others.
function differencesBox({ differing, differences }, outputs) {
  let current = 0;
  const button = element("button", "", words.nextDifference);
  button.id = "next-difference";
  button.onclick = () => {
    current = (current + 1) % differing.length;
    for (const output of outputs) output.showLine(differing[current]);
  };
  return element("div", "label", element("b", "differences", differences), button);
}

addEventListener("keydown", (event) => {
  const isTyping = event.target.localName === "input";
  const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
  // The key is known by its place too, since a Korean keyboard gives another letter.
  if ((event.key === "n" || event.code === "KeyN") && isPlain && !isTyping) $("next-difference")?.click();
});

const captionOf = (text, ...more) => element("div", "label", element("h3", "", text.replace(/:$/, "")), ...more);

function factBox({ label, text }) {
  return element("div", "", captionOf(label), element("pre", "", text));
}

function conversationBox(lines) {
  const rows = lines.map(({ who, kind, text }) => element("span", "said " + kind, element("b", "", who && who + ": "), text + "\n"));
  return element("div", "", captionOf(words.conversation), element("pre", "conversation", ...rows));
}

function faultBox({ name, symptom, hint }) {
  return element("div", "fault", element("b", "", name), element("p", "", symptom), element("p", "soft", hint));
}

// The number and the sign of a line are drawn by page.css, so that copying gives only the code.
function fixBox({ title, place, lines }) {
  const rows = lines.map(({ number, text, kind }) => {
    const row = element({ added: "ins", removed: "del", marked: "mark" }[kind] ?? "span", "line", text + "\n");
    row.dataset.number = number ?? "";
    return row;
  });
  const source = element("pre", "source", element("code", "", ...rows));
  return element("div", "fix", element("b", "", title), element("p", "soft", place), source);
}
