"use strict";
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const words = data.words;
const ARROWS = "→←↑↓";

// Children that are strings become text nodes, so no data is ever read as markup.
function element(tag, className, ...children) {
  const e = document.createElement(tag);
  if (className) e.className = className;
  e.append(...children);
  return e;
}

const badge = (verdict) => element("span", verdict === "AC" ? "verdict passed" : "verdict", verdict);
const numbersOf = (position) => [...position].map((letter) => letter.charCodeAt(0) - 97);

function piecesOf(position) {
  const n = numbersOf(position);
  return Array.from({ length: n.length / 4 }, (_, i) => (
    { number: i + 1, row: n[4 * i], col: n[4 * i + 1], dir: n[4 * i + 2], level: n[4 * i + 3] }));
}

// A pane draws one game.
class Pane {
  constructor(story, kind, frames, ended) {
    Object.assign(this, { story, frames, ended });
    this.cells = Array.from({ length: story.size ** 2 }, (_, i) =>
      element("div", story.colors ? "cell color" + story.colors.flat()[i] : "cell"));
    for (let i = 0; story.colors && i < story.size; i++) {
      this.cells[i].dataset.place = this.cells[i * story.size].dataset.place = i + 1;
    }
    this.pieces = story.colors ? piecesOf(frames[0][0]).map(() => element("div", "piece")) : [];
    this.board = element("div", "board", ...this.cells, ...this.pieces);
    this.board.style.setProperty("--n", story.size);
    this.board.setAttribute("role", "img");
    this.what = element("p", "what");
    this.stacks = element("p", story.colors ? "stacks soft" : "");
    const title = kind ? [element("h2", "", words[kind])] : [];
    this.root = element("div", "pane " + kind, ...title, this.board, this.what, this.stacks);
  }

  position(step) {
    return this.frames[Math.min(step, this.frames.length - 1)][0];
  }

  // What differs from the position `other` is outlined.
  draw(step, other) {
    const frame = this.frames[step], texts = this.story.texts;
    this.what.replaceChildren(...(frame ? [element("b", "", texts[frame[1]] + ": "), texts[frame[2]]] : [texts[this.ended]]));
    this.board.setAttribute("aria-label", this.what.textContent);
    if (this.story.colors) this.drawPieces(this.position(step), other, frame && step > 0 ? frame[3] : -1);
    else this.drawTiles(this.position(step), other);
  }

  drawTiles(position, other) {
    numbersOf(position).forEach((exponent, i) => {
      const cell = this.cells[i];
      cell.textContent = exponent ? 2 ** exponent : "";
      cell.classList.toggle("tile", exponent > 0);
      cell.classList.toggle("differs", position[i] !== other[i]);
      cell.style.setProperty("--digits", cell.textContent.length || 1);
      cell.style.setProperty("--hue", 75 - exponent * 24);
    });
  }

  drawPieces(position, other, acting) {
    const pieces = piecesOf(position), unit = 100 / this.story.size, stacks = [];
    pieces.forEach((p, i) => {
      const stack = pieces.filter((q) => q.row === p.row && q.col === p.col).sort((a, b) => a.level - b.level);
      const height = Math.min(0.52, 0.86 / stack.length), e = this.pieces[i];
      e.textContent = p.number + ARROWS[p.dir];
      e.style.setProperty("--height", height);
      e.style.left = (p.col + 0.12) * unit + "%";
      e.style.top = (p.row + 0.5 + height * (stack.length / 2 - p.level - 0.96)) * unit + "%";
      e.style.height = height * 0.92 * unit + "%";
      e.classList.toggle("acting", i === acting);
      e.classList.toggle("differs", position.slice(4 * i, 4 * i + 4) !== other.slice(4 * i, 4 * i + 4));
      if (p.level === 1) stacks.push(`(${p.row + 1},${p.col + 1}) ` + stack.map((q) => q.number + ARROWS[q.dir]).join(" "));
    });
    this.stacks.textContent = stacks.length ? words.stacks + " " + stacks.join(" · ") : "";
  }
}

const player = { story: null, panes: [], step: 0, last: 0, timer: 0 };

function load(story, best) {
  const { right, faulty, parting } = story;
  player.story = story;
  player.panes = best || !faulty
    ? [new Pane(story, "", (best ? story.best : right).frames, right.ended)]
    : [new Pane(story, "right", right.frames, right.ended),
       new Pane(story, "faulty", right.frames.slice(0, parting).concat(faulty.frames), faulty.ended)];
  player.last = $("slider").max = Math.max(...player.panes.map((p) => p.frames.length)) - 1;
  $("panes").replaceChildren(...player.panes.map((p) => p.root));
  $("panes").className = story.size > (story.colors ? 4 : 6) ? "large" : story.colors ? "" : "tiles";
  $("summary").textContent = story.summary;
  $("part").hidden = player.panes.length < 2;
  $("mode").hidden = !story.best;
  $("mode").textContent = best ? words.compare : words.best;
  $("mode").onclick = () => load(story, !best);
  jump(player.panes.length > 1 ? parting : 0);
}

function show(step) {
  step = player.step = $("slider").value = Math.max(0, Math.min(step, player.last));
  player.panes.forEach((pane, i) => pane.draw(step, player.panes.at(i - 1).position(step)));
  $("count").textContent = `${step} / ${player.last}`;
  $("first").disabled = $("back").disabled = step === 0;
  $("last").disabled = $("next").disabled = step === player.last;
  if (step === player.last) pause();
}

function pause() {
  clearInterval(player.timer);
  player.timer = 0;
  $("play").textContent = words.play;
}

function jump(step) {
  pause();
  show(step);
}

function togglePlay() {
  if (player.timer) return pause();
  if (player.step === player.last) show(0);
  player.timer = setInterval(() => show(player.step + 1), player.story.colors ? 400 : 900);
  $("play").textContent = words.pause;
}

function openEntry() {
  const index = data.entries[location.hash.slice(1) - 1] ? location.hash.slice(1) - 1 : Math.max(0, data.entries.findIndex((e) => e.story >= 0));
  const entry = data.entries[index];
  document.querySelectorAll("tbody tr").forEach((row, i) => row.toggleAttribute("aria-current", i === index));
  const title = element("div", "", element("h2", "", entry.row[0]));
  if (entry.verdict) title.append(element("p", "", badge(entry.verdict), " " + entry.meaning));
  $("details").replaceChildren(
    title,
    element("div", "facts", ...(entry.facts || []).map(([label, text]) =>
      element("div", "", element("h3", "", label.replace(/:$/, "")), element("pre", "", text)))),
    ...(entry.faults || []).map(([name, symptom, hint]) =>
      element("div", "fault", element("b", "", name), element("p", "", symptom), element("p", "soft", hint))),
    ...(entry.notes || []).map((note) => element("p", "soft", note)));
  pause();
  $("replay").hidden = entry.story < 0;
  if (entry.story >= 0) load(data.stories[entry.story], false);
}

function buildTable() {
  $("class").hidden = false;
  $("tally").textContent = data.tally;
  document.querySelector("thead").append(element("tr", "", ...data.columns.map((c) => element("th", "", c))));
  data.entries.forEach((entry, i) => {
    const link = Object.assign(element("a", "", entry.row[0]), { href: "#" + (i + 1) });
    const cells = [link, entry.verdict ? badge(entry.verdict) : entry.row[1], ...entry.row.slice(2)];
    const row = element("tr", "", ...cells.map((c) => element("td", "", c)));
    row.onclick = () => {
      location.hash = i + 1;
      $("entry").scrollIntoView();
    };
    document.querySelector("tbody").append(row);
  });
}

const actions = {
  first: () => jump(0), back: () => jump(player.step - 1), play: togglePlay, next: () => jump(player.step + 1),
  last: () => jump(player.last), part: () => jump(player.story.parting),
};
for (const [id, action] of Object.entries(actions)) {
  $(id).onclick = action;
  if ($(id).textContent) $(id).title = $(id).ariaLabel = words[id];
  else $(id).textContent = words[id];
}
$("keys").textContent = words.keys;
$("slider").ariaLabel = words.step;
$("slider").oninput = () => jump(Number($("slider").value));
addEventListener("keydown", (event) => {
  const id = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last", " ": "play" }[event.key];
  if (!id || $("replay").hidden || event.altKey || event.ctrlKey || event.metaKey) return;
  if (id === "play" && event.target.tagName === "BUTTON") return; // Space presses the button
  event.preventDefault();
  actions[id]();
});
addEventListener("hashchange", openEntry);
if (data.entries.length > 1) buildTable();
openEntry();
