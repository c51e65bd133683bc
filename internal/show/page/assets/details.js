// The card that tells of one entry: its verdict, its texts, its likely faults and the edits that mend it.

const COPY_NOTICE_MILLISECONDS = 2000;

function writeDetails(entry) {
  const name = element("h2", "", entry.row[0]);
  name.id = "name";
  name.tabIndex = -1; // it takes the focus when its entry is opened
  const title = element("div", "", name);
  if (entry.verdict) title.append(element("p", "", badge(entry), " " + entry.meaning));
  else if (entry.meaning) title.append(element("p", "", badge(entry)));

  const parts = [title];
  if (entry.facts) parts.push(element("div", "facts", ...entry.facts.map(factBox)));
  for (const fault of entry.faults ?? []) parts.push(faultBox(fault));
  for (const fix of entry.fixes ?? []) parts.push(fixBox(fix));
  for (const note of entry.notes ?? []) parts.push(element("p", "soft", note));
  $("details").replaceChildren(...parts);
}

function factBox({ label, text, copy }) {
  const heading = element("div", "label", element("h3", "", label.replace(/:$/, "")));
  if (copy) heading.append(copyButton(copy));
  return element("div", "", heading, element("pre", "", text));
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

function copyButton(text) {
  const button = element("button", "copy", words.copy);
  let timer = 0;
  button.ariaLive = "polite";
  button.onclick = async () => {
    const isCopied = await copyToClipboard(text);
    button.textContent = isCopied ? words.copied : words.notCopied;
    clearTimeout(timer);
    timer = setTimeout(() => (button.textContent = words.copy), COPY_NOTICE_MILLISECONDS);
  };
  return button;
}

async function copyToClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

// The older way, for a page that has no navigator.clipboard, as one served by plain HTTP.
function copyByCommand(text) {
  const supply = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  return isCopied;
}
