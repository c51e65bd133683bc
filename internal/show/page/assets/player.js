// The replay: its panes, its controls and its keys.

const LONGEST_SHORT_GAME = 20; // steps; a longer game has a field for the turn
const ACTION_OF_KEY = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last", " ": "play" };

const player = { story: null, panes: [], turnStarts: [], step: 0, last: 0, timer: 0 };

function panesOf(story, showsBest) {
  if (showsBest) return [new Pane(story, "", story.best)];
  if (!story.faulty) return [new Pane(story, "", story.right)];
  const shared = story.right.frames.slice(0, story.parting);
  const right = new Pane(story, "right", story.right);
  const faulty = new Pane(story, "faulty", { ...story.faulty, frames: shared.concat(story.faulty.frames) });
  right.lead(faulty);
  faulty.lead(right);
  return [right, faulty];
}

// The steps of one turn have the same name. Turn 0 is the start.
function turnStartsOf(frames) {
  return [...frames.keys()].filter((step) => frames[step].when !== frames[step - 1]?.when);
}

function load(story, showsBest) {
  const panes = panesOf(story, showsBest);
  const longest = panes.reduce((a, b) => (b.frames.length > a.frames.length ? b : a));
  const isComparing = panes.length > 1;
  Object.assign(player, { story, panes, turnStarts: turnStartsOf(longest.frames), last: longest.frames.length - 1 });

  $("summary").textContent = (showsBest ? story.best : story.right).headline;
  $("remark").textContent = showsBest ? "" : story.remark;
  layOutPanes();
  writeLegend(panes[0].board, isComparing);

  $("slider").max = player.last;
  $("count").style.width = countAt(player.last).length + "ch"; // or the slider would shrink as the count grows
  $("turn").max = player.turnStarts.length - 1;
  $("turn-field").hidden = player.last <= LONGEST_SHORT_GAME;
  $("part").hidden = !isComparing;
  $("mode").hidden = !story.best;
  $("mode").textContent = showsBest ? words.compare : words.best;
  $("mode").onclick = () => load(story, !showsBest);
  jump(isComparing ? story.parting : 0);
  letTabReachScrollingBoxes();
}

function layOutPanes() {
  const { isLarge, variables } = player.panes[0].board;
  $("replay").classList.toggle("large", isLarge);
  for (const [name, value] of Object.entries({ "--n": player.story.size, ...variables })) {
    $("panes").style.setProperty(name, value);
  }
  $("panes").replaceChildren(...player.panes.map((pane) => pane.root));
}

function writeLegend(board, isComparing) {
  const items = [...board.legend];
  if (isComparing) items.push({ look: "outlined", text: words.differs });
  const itemOf = ({ look, sign = "", text }) => element("li", "", element("span", "sample " + look, sign), text);
  $("legend").replaceChildren(...items.map(itemOf));
}

const countAt = (step) => `${step} / ${player.last}`;
const turnAt = (step) => player.turnStarts.findLastIndex((start) => start <= step);
const within = (number, most) => Math.max(0, Math.min(number, most));

function show(wanted) {
  const step = within(wanted, player.last);
  player.step = step;
  const otherThan = (pane) => player.panes.find((other) => other !== pane) ?? pane;
  const toWatch = player.panes.map((pane) => pane.draw(step, otherThan(pane))).find(Boolean);
  if (toWatch) player.panes.forEach((pane) => pane.reveal(toWatch));

  $("slider").value = step;
  $("count").textContent = countAt(step);
  $("turn").value = turnAt(step);
  // A button that is really disabled would drop the focus.
  for (const id of ["first", "back"]) $(id).setAttribute("aria-disabled", step === 0);
  for (const id of ["next", "last"]) $(id).setAttribute("aria-disabled", step === player.last);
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

function jumpToTypedTurn() {
  const turn = Math.trunc($("turn").valueAsNumber);
  if (Number.isNaN(turn)) jump(player.step);
  else jump(player.turnStarts[within(turn, player.turnStarts.length - 1)]);
}

function togglePlay() {
  if (player.timer) return pause();
  if (player.step === player.last) show(0);
  player.timer = setInterval(() => show(player.step + 1), Board.millisecondsPerStep);
  $("play").textContent = words.pause;
}

const actions = {
  first: () => jump(0),
  back: () => jump(player.step - 1),
  play: togglePlay,
  next: () => jump(player.step + 1),
  last: () => jump(player.last),
  part: () => jump(player.story.parting),
};

// Whether the element with the focus has its own use for a key.
function keepsKey(target, key) {
  if (target === $("turn")) return true;
  if (key === " ") return target.tagName === "BUTTON";
  return target.matches(".viewport") && canScroll(target);
}

function handleReplayKey(event) {
  const action = actions[ACTION_OF_KEY[event.key]];
  const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
  if (!action || isShortcut || keepsKey(event.target, event.key)) return;
  event.preventDefault();
  action();
}

function setUpPlayer() {
  for (const [id, action] of Object.entries(actions)) {
    const button = $(id);
    const isSymbol = button.textContent !== "";
    button.onclick = action;
    if (isSymbol) button.title = button.ariaLabel = words[id];
    else button.textContent = words[id];
  }
  $("keys").textContent = words.keys;
  $("slider").ariaLabel = words.step;
  $("slider").oninput = () => jump($("slider").valueAsNumber);
  $("turn-label").textContent = words.turn;
  $("turn").onfocus = pause; // or the next step would overwrite what is typed
  $("turn").onchange = jumpToTypedTurn;
  $("replay").ariaLabel = words.replay;
  $("replay").onkeydown = handleReplayKey;
}
