const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const words = data.words;

// Children that are strings become text nodes, so no data is ever read as markup.
function element(tag, className, ...children) {
  const e = document.createElement(tag);
  if (className) e.className = className;
  e.append(...children);
  return e;
}

const badge = (verdict) => element("span", verdict === "AC" ? "verdict passed" : "verdict", verdict);
const numbersOf = (position) => [...position].map((letter) => letter.charCodeAt(0) - 97);

// A pane shows one game. The game's own script draws it, with a class Board:
//   new Board(setting)                   has parts (what goes in the square), a caption and a layout (a CSS class)
//   board.draw(position, other, actor)   outlines what differs from the position `other`
//   Board.millisecondsPerStep
class Pane {
  constructor(story, kind, frames, ended) {
    Object.assign(this, { story, frames, ended });
    this.board = new Board(story.setting);
    this.square = element("div", "board", ...this.board.parts);
    this.square.style.setProperty("--n", story.size);
    this.square.setAttribute("role", "img");
    this.what = element("p", "what");
    const title = kind ? [element("h2", "", words[kind])] : [];
    this.root = element("div", "pane " + kind, ...title, this.square, this.what, this.board.caption);
  }

  position(step) {
    return this.frames[Math.min(step, this.frames.length - 1)].at;
  }

  draw(step, other) {
    const frame = this.frames[step], texts = this.story.texts;
    if (frame) this.what.replaceChildren(element("b", "", texts[frame.when] + ": "), texts[frame.what]);
    else this.what.replaceChildren(texts[this.ended]);
    this.square.setAttribute("aria-label", this.what.textContent);
    const actor = frame && step > 0 ? frame.who : -1;
    this.board.draw(this.position(step), other, actor);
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
  $("panes").className = player.panes[0].board.layout;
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
  player.timer = setInterval(() => show(player.step + 1), Board.millisecondsPerStep);
  $("play").textContent = words.pause;
}

function openEntry() {
  const index = data.entries[location.hash.slice(1) - 1] ? location.hash.slice(1) - 1 : Math.max(0, data.entries.findIndex((e) => e.facts));
  const entry = data.entries[index];
  document.querySelectorAll("tbody tr").forEach((row, i) => row.toggleAttribute("aria-current", i === index));
  const title = element("div", "", element("h2", "", entry.row[0]));
  if (entry.verdict) title.append(element("p", "", badge(entry.verdict), " " + entry.meaning));
  $("details").replaceChildren(
    title,
    element("div", "facts", ...(entry.facts || []).map(({ label, text }) =>
      element("div", "", element("h3", "", label.replace(/:$/, "")), element("pre", "", text)))),
    ...(entry.faults || []).map(({ name, symptom, hint }) =>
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
