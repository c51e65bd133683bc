// A viewer shows a text of any size, with its line numbers.
//
// A part that is not drawn is a fold: a run of one value, or what has not been scrolled to yet. A fold
// holds no text. Its label is drawn by page.css, and copying a selection puts the true text in its place.

const LINES_AT_A_TIME = 300;
const CHARS_AT_A_TIME = 5000;
const LONG_LINE = 200;
const MIN_RUN_OF_LINES = 20;
// A run is at least 20 equal words, or 100 equal characters.
const RUN_IN_A_LINE = /(?<!\S)(\S{1,40} )\1{19,}|(\S)\2{99,}/gu;

// Each fold's text is here, since a copy of the element keeps only the index.
const foldedTexts = [];

function fold(className, label, textOf, unfold) {
  const button = element("span", "fold " + className);
  Object.assign(button.dataset, { label, index: foldedTexts.push(textOf) - 1 });
  Object.assign(button, { tabIndex: 0, role: "button", title: words.unfold });
  button.onclick = () => button.replaceWith(...unfold());
  button.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    button.closest("pre").focus();
    button.click();
  };
  return button;
}

addEventListener("copy", (event) => {
  const selection = getSelection();
  if (event.defaultPrevented || selection.rangeCount === 0) return;
  const copy = selection.getRangeAt(0).cloneContents();
  if (!copy.querySelector(".fold, .line")) return;
  for (const hidden of copy.querySelectorAll("script, button, svg, [hidden]")) hidden.remove();
  for (const folded of copy.querySelectorAll(".fold")) folded.replaceWith(foldedTexts[folded.dataset.index]());
  for (const block of copy.querySelectorAll("h1, h2, h3, p, tr")) block.append("\n");
  event.clipboardData.setData("text/plain", copy.textContent);
  event.preventDefault();
});

// Returns the start of a line, with its runs folded unless that is turned off.
function partsOfLine(line, foldsRuns = true) {
  const parts = [];
  let shown = 0;
  let at = 0;
  for (const run of foldsRuns ? line.matchAll(RUN_IN_A_LINE) : []) {
    if (shown + run.index - at > CHARS_AT_A_TIME) break;
    const unit = run[1] ?? run[2];
    const repeats = run[0].slice(unit.length);
    const label = "×" + run[0].length / unit.length;
    parts.push(line.slice(at, run.index) + unit, fold("run", label, () => repeats, () => partsOfLine(repeats, false)));
    shown += run.index - at + label.length;
    at = run.index + run[0].length;
  }
  let end = at + Math.max(CHARS_AT_A_TIME - shown, 1);
  if (line.codePointAt(end - 1) > 0xffff) end++; // a pair of surrogates stays together
  const rest = line.slice(end);
  parts.push(line.slice(at, end));
  if (rest) parts.push(fold("rest", "…", () => rest, () => partsOfLine(rest, foldsRuns)));
  return parts;
}

class Viewer {
  constructor({ label, file, text, names, compared }, differing) {
    const whole = data.texts[text];
    this.lines = whole.text.split(/(?<=\n)/).filter(Boolean);
    this.names = names ?? [];
    this.isCompared = Boolean(compared);
    this.marked = new Set(compared ? differing : []);
    this.pre = element("pre", "source viewer", element("code", "", ...this.rowsFrom(0, this.lines.length)));
    this.pre.tabIndex = 0;
    this.pre.ariaLabel = label;
    this.pre.dataset.empty = words.noOutput;
    this.pre.style.setProperty("--digits", String(this.lines.length).length);
    this.pre.onscroll = () => this.unfoldWhatIsReached();
    this.pre.onkeydown = (event) => this.selectAllOn(event);
    const buttons = whole.bytes ? [saveButton(whole, file)] : [copyButton(whole.text), saveButton(whole, file)];
    this.box = element("div", "", captionOf(label, ...buttons), this.pre);
  }

  // Returns the first rows of the lines with the indexes from up to end, and a fold for the others.
  rowsFrom(from, end, foldsRuns = true) {
    const rows = [];
    let index = from;
    while (index < end && rows.length < LINES_AT_A_TIME) {
      rows.push(this.rowOf(index));
      const runEnd = foldsRuns ? this.endOfRun(index, end) : index + 1;
      if (runEnd - index >= MIN_RUN_OF_LINES) {
        rows.push(this.foldOf(index + 1, runEnd, "run", "×" + (runEnd - index)));
        index = runEnd;
      } else {
        index++;
      }
    }
    if (index < end) rows.push(this.foldOf(index, end, "rest"));
    return rows;
  }

  endOfRun(first, end) {
    const isMarked = this.marked.has(first + 1);
    let index = first + 1;
    while (index < end && this.lines[index] === this.lines[first] && this.marked.has(index + 1) === isMarked) index++;
    return index;
  }

  foldOf(from, end, kind, label = `… ${from + 1}–${end}`) {
    const textOf = () => this.lines.slice(from, end).join("");
    const folded = fold("lines " + kind, label, textOf, () => this.rowsFrom(from, end, kind !== "run"));
    return Object.assign(folded, { from, end });
  }

  rowOf(index) {
    const line = this.lines[index];
    const row = element(this.marked.has(index + 1) ? "mark" : "span", "line", ...partsOfLine(line));
    row.classList.toggle("long", line.length > LONG_LINE);
    row.dataset.number = index + 1;
    if (this.names[index] && this.names[index] !== this.names[index - 1]) {
      const names = element("span", "names");
      names.dataset.names = this.names[index];
      row.prepend(names);
    }
    return row;
  }

  // Only the last fold opens by itself, since any other would move what is below it.
  unfoldWhatIsReached() {
    const last = [...this.pre.querySelectorAll(".fold.rest")].at(-1);
    const isAtTheEnd = this.pre.scrollTop + 2 * this.pre.clientHeight >= this.pre.scrollHeight;
    if (isAtTheEnd && last?.getBoundingClientRect().top > this.pre.getBoundingClientRect().top) last.click();
  }

  selectAllOn(event) {
    if (event.key !== "a" || !(event.ctrlKey || event.metaKey)) return;
    getSelection().selectAllChildren(this.pre);
    event.preventDefault();
  }

  // Scrolls to a line, or to the last if the text has no such line.
  showLine(number) {
    const LINES_BEFORE = 3;
    const index = Math.min(number, this.lines.length) - 1;
    const holder = [...this.pre.querySelectorAll(".fold.lines")].find(({ from, end }) => from <= index && index < end);
    if (holder) {
      const start = Math.max(index - LINES_BEFORE, holder.from);
      const before = start > holder.from ? [this.foldOf(holder.from, start, "rest")] : [];
      holder.replaceWith(...before, ...this.rowsFrom(start, index, false), ...this.rowsFrom(index, holder.end));
    }
    this.pre.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const row = this.pre.querySelector(`[data-number="${index + 1}"]`);
    if (!row) return;
    row.ariaCurrent = "true";
    this.pre.scrollTop = row.offsetTop - this.pre.clientHeight / 3;
  }
}
