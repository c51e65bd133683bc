// The rows of class.html, as page_test.go writes them.
const HOSTILE = 1, LONG_MESSAGE = 2, PASSING = 3, UNJUDGED = 4, LARGE = 5, EXTRA_MOVE = 6, NO_GAIN = 7, CUT_ANSWER = 8;
const row = (number) => "class.html#" + number;
const LEAST_DIGIT_PIXELS = 11;

for (const address of ["class.html", "stacks.html"]) {
  claim(`${address}: users' text stays text`, address, PHONE, async (v) => {
    same(v.text(`${rowOf(HOSTILE)} a`), `</script><img src=x onerror="document.title=1">`);
    same(v.fits, true);
    await v.openRow(LONG_MESSAGE);
    same(v.text("#details").includes("<img"), true);
    same(v.all("img").length, 0);
    same(v.all("script").length, 2);
    same(v.one("#replay").hidden, true);
    same(v.fits, true);
  });

  claim(`${address}: the replay opens where the plays part, steps, slides and plays`, address, PHONE, async (v) => {
    const parting = v.step;
    same(parting, JSON.parse(v.text("#data")).stories[0].parting);
    same(v.all(".pane").length, 2);
    v.press("Home", "#replay");
    same(v.step, 0);
    same(v.all(".differs").length, 0);
    v.press("ArrowRight", "#replay");
    await v.click("#next");
    v.press("ArrowLeft", "#replay");
    same(v.step, 1);
    v.enter("#slider", 0);
    same(v.text("#count").split(" ")[0], "0");
    await v.click("#play");
    await wait(1000);
    atLeast(v.step, 1);
    await v.click("#part");
    await wait(1000);
    same(v.step, parting);
  });

  claim(`${address}: a legend explains the board and the outline`, address, PHONE, (v) => {
    atLeast(v.all("#legend li").length, 3);
    same(v.all("#legend li").some((item) => item.lastChild.textContent === "undefined"), false);
    same(v.all("#legend .outlined").length, 1);
  });
}

claim("the colours follow the system's", "class.html", PHONE, (v) => {
  const background = location.hash === "#dark" ? "rgb(20, 22, 26)" : "rgb(244, 243, 239)";
  same(v.style(v.page.body).backgroundColor, background);
});

// Copying

claim("Copy gives the whole of a folded input", "texts.html#1", PHONE, async (v) => {
  let copied;
  v.view.navigator.clipboard.writeText = async (text) => (copied = text);
  await v.click("button.copy");
  same(v.one(".viewer .fold").dataset.label, "×100");
  same(copied, "1\t2\n".repeat(100));
  same(v.text("button.copy"), "Copied");
});

claim("an input of megabytes is saved whole", "texts.html#2", PHONE, async (v) => {
  let saved;
  v.view.URL.createObjectURL = (blob) => ((saved = blob), "#2");
  v.view.HTMLAnchorElement.prototype.click = () => {};
  await v.click("button.save");
  same(saved.size, 2 << 20);
});

function copySelectionOf(v, viewer) {
  v.view.getSelection().selectAllChildren(viewer);
  const clipboardData = new v.view.DataTransfer();
  viewer.dispatchEvent(new v.view.ClipboardEvent("copy", { clipboardData, bubbles: true, cancelable: true }));
  return clipboardData.getData("text/plain");
}

claim("selecting and copying gives what is folded too", "own.html#1", PHONE, (v) => {
  const { entries, texts } = JSON.parse(v.text("#data"));
  v.press("n", "body");
  v.all(".viewer").forEach((viewer, i) => same(copySelectionOf(v, viewer), texts[entries[0].viewers[i].text].text));
});

// A user's problem

for (const address of ["own.html#1", "own.ko.html#1"]) {
  claim(`${address}: differing lines are counted, and a key goes to the next`, address, PHONE, (v) => {
    const current = () => v.all("[aria-current].line").map((line) => line.dataset.number).join(" ");
    same(v.text(".differences").endsWith(": 2"), true);
    same(current(), "2 2");
    v.press("n", "body");
    same(current(), "4000 4000");
    const line = v.all("mark[aria-current]")[1];
    same(line.textContent, "1 2 1 1\n");
    same(line.offsetTop > line.closest("pre").scrollTop, true);
    same(line.closest("pre").scrollTop > 0, true);
    v.press("n", "#search");
    same(current(), "4000 4000");
    same(v.fits, true);
  });
}

claim("scrolling shows more lines, and Enter opens a fold", "own.html#1", PHONE, (v) => {
  const viewer = v.all(".viewer")[1];
  const drawn = () => viewer.querySelectorAll(".line").length;
  const atFirst = drawn();
  viewer.scrollTop = viewer.scrollHeight;
  viewer.dispatchEvent(new v.view.Event("scroll"));
  same(drawn(), 2 * atFirst);
  v.press("Enter", ".fold.rest");
  same(drawn(), 3 * atFirst);
});

claim("the page has the description, the names, the drawings and stderr", "own.html#1", PHONE, (v) => {
  same(v.text("h1"), "trees");
  same(v.text("#description pre").startsWith("n in 2..9"), true);
  same(v.all(".names").map((names) => names.dataset.names).join(", "), "n, u v, s");
  same(`${v.all(".vertex").length} ${v.all(".edge").length} ${v.text(".grid")}`, "3 2 .###");
  same(v.all(".viewer").at(-1).textContent, "debug\n");
});

claim("a conversation says who said each line", "own.html#2", PHONE, (v) => {
  same(v.all(".said b").map((who) => who.textContent).join(""), "interactor: program: ");
  same(v.all("img").length, 0);
});

const namesInTable = (v) => v.all("tbody tr:not([hidden]) a").map((link) => link.textContent).join(" ");

claim("the table is sorted by any column, with numbers as numbers, and searched", "own.html", PHONE, async (v) => {
  same(namesInTable(v), "student2 student3 student10");
  await v.click("th.score button");
  same(namesInTable(v), "student10 student3 student2");
  await v.click("th.score button");
  same(namesInTable(v).split(" ")[0], "student2");
  v.enter("#search", "Student1");
  same(namesInTable(v), "student10");
});

claim("a phone shows scores and groups, and no empty column", "own.html#1", PHONE, (v) => {
  same(v.all("th").filter((th) => th.offsetWidth > 0).map((th) => th.className).join(" "), "name outcome score group");
  same(v.all("th.faults").length, 0);
  same(v.text(".members a"), "student3");
  same(v.text("p.score"), "It passed 9 of the 30 stored cases.");
});

claim("a class of one has its score", "alone.html", PHONE, (v) => same(v.text("p.score").includes("30 of the 30"), true));

claim("Copy says so if the browser refuses", "texts.html#1", PHONE, async (v) => {
  v.view.navigator.clipboard.writeText = () => Promise.reject(new Error("refused"));
  v.page.execCommand = () => false;
  await v.click("button.copy");
  same(v.text("button.copy"), "Could not copy");
});

// Edits

claim("an edit is shown in the source around it", "texts.html#3", PHONE, (v) => {
  same(v.text(".fix p"), "edit.c:2");
  same(v.all(".fix .line").map((line) => line.localName + line.dataset.number).join(" "), "span1 del2 ins span3");
  same(v.text(".fix del"), "    puts(i < n);\n");
  same(v.all("img").length, 0);
  same(v.fits, true);
});

claim("a page for --fix line holds no edit", "texts.html#4", PHONE, (v) => {
  same(v.all(".fix .line").map((line) => line.localName + line.dataset.number).join(" "), "span1 mark2 span3");
  same(JSON.stringify(JSON.parse(v.text("#data")).entries[3]).includes("<="), false);
});

// The keyboard

claim("outside the replay, keys are left to scroll a long message", row(HOSTILE), PHONE, (v) => {
  for (const key of ["ArrowLeft", "ArrowRight", "Home", "End", " "]) {
    same(v.press(key, "body"), false);
    same(v.press(key, "pre"), false);
  }
  same(v.all("pre").at(-1).getAttribute("tabindex"), "0");
});

claim("the focus follows the opened student", "class.html", DESKTOP, async (v) => {
  await v.openRow(PASSING);
  same(v.focused === v.one("#details h2"), true);
});

claim("a button that can do no more keeps the focus", row(HOSTILE), DESKTOP, async (v) => {
  v.one("#first").focus();
  await v.click("#first");
  same(v.one("#first").disabled, false);
  same(v.one("#first").ariaDisabled, "true");
  same(v.focused.id, "first");
});

// Large boards

const smallestDigits = (v) => Math.min(...v.all(".cell.tile").map((cell) => parseFloat(v.style(cell).fontSize)));

claim("a 20×20 board uses a desktop's width", row(LARGE), DESKTOP, (v) => {
  atLeast(v.box(".board").width, 600);
  atLeast(smallestDigits(v), LEAST_DIGIT_PIXELS);
  same(v.fits, true);
});

claim("on a phone, 20×20 boards are legible and scroll together", row(LARGE), PHONE, (v) => {
  atLeast(smallestDigits(v), LEAST_DIGIT_PIXELS);
  same(v.fits, true);
  const [right, faulty] = v.all(".viewport");
  right.scrollTo(123, 45);
  right.dispatchEvent(new v.view.Event("scroll")); // a browser in virtual time may paint no frame, and so send none
  same(`${faulty.scrollLeft},${faulty.scrollTop}`, "123,45");
  same(v.press("ArrowRight", ".viewport"), false);
});

claim("on a phone, both plays and a difference are seen at once", row(LARGE), PHONE, (v) => {
  atLeast(v.view.innerHeight, v.box("#panes").height);
  for (const viewport of v.all(".viewport")) {
    const frame = viewport.getBoundingClientRect();
    const isInFrame = (c) => c.left >= frame.left && c.right <= frame.right && c.top >= frame.top && c.bottom <= frame.bottom;
    same([...viewport.querySelectorAll(".differs")].some((cell) => isInFrame(cell.getBoundingClientRect())), true);
  }
});

// The table

const isEntryAtTop = (v) => Math.abs(v.box("#entry").top) < 20;

claim("opening a passing student, then a failing one, scrolls to each", "class.html", DESKTOP, async (v) => {
  for (const number of [PASSING, HOSTILE, HOSTILE]) {
    v.view.scrollTo(0, 0);
    await v.openRow(number);
    same(isEntryAtTop(v), true);
  }
});

claim("a number in the address scrolls to that student", row(LARGE), PHONE, (v) => {
  same(v.text("#details h2"), "large_board.cpp");
  same(isEntryAtTop(v), true);
});

claim("a link leads back to the student's row", row(LARGE), PHONE, async (v) => {
  await v.click("#to-table");
  same(v.focused.textContent, "large_board.cpp");
  same(v.isOnScreen(v.focused), true);
  same(v.text("#details h2"), "large_board.cpp");
});

claim("a large counterexample leaves the names on one line", "class.html", { width: 800, height: 700 }, (v) => {
  const [passing, large] = [PASSING, LARGE].map((number) => v.box(rowOf(number)).height);
  atLeast(passing + 1, large);
  same(v.one(`${rowOf(LARGE)} a`).getClientRects().length, 1);
});

claim("an unjudged student does not look failed", row(UNJUDGED), PHONE, (v) => {
  const colourOf = (number) => v.style(v.one(`${rowOf(number)} .verdict`)).color;
  same(new Set([HOSTILE, PASSING, UNJUDGED].map(colourOf)).size, 3);
  same(v.text("#details .verdict"), "not judged");
});

// What the replay says

function movesOfFirstPane(v) {
  const moves = [];
  for (let step = 1; step <= v.one("#slider").max; step++) {
    v.enter("#slider", step);
    moves.push(v.text(".what").split(": ")[1]);
  }
  return moves.filter(Boolean).join(", ");
}

claim("the headline names the moves that are shown", row(EXTRA_MOVE), DESKTOP, async (v) => {
  same(v.text("#summary").split(": ")[1], movesOfFirstPane(v) + ".");
  await v.click("#mode");
  same(v.text("#summary").startsWith("A shortest way"), true);
  same(v.text("#summary").split(": ")[1], movesOfFirstPane(v) + ".");
});

claim("the headline says how many moves were tried", row(NO_GAIN), DESKTOP, (v) => {
  same(v.text("#summary").startsWith("No sequence of at most 5 moves"), true);
});

claim("an answer cut to 16 bits shows no failed merge", row(CUT_ANSWER), DESKTOP, (v) => {
  same(v.all(".pane").length, 1);
  same(v.text("#remark").endsWith("Only the answer differs."), true);
});

claim("where only the ending differs, that is marked", "stacks.html#3", PHONE, (v) => {
  same(v.all(".piece.differs").length, 0);
  same(v.all(".pane.differs").length, 2);
  same(new Set(v.all(".state:not([hidden])").map((state) => state.textContent)).size, 2);
});

// Long games

claim("a long game has a field for the turn", "stacks.html", PHONE, (v) => {
  v.enter("#turn", 500);
  same(v.text(".what b"), "500턴: ");
  same(v.press("ArrowLeft", "#turn"), false);
  v.press("ArrowLeft", "#replay");
  same(v.one("#turn").value, "499");
  v.enter("#turn", "");
  same(v.one("#turn").value, "499");
  v.enter("#turn", 99999);
  same(v.one("#turn").value, "1001");
});

claim("the slider keeps its width", "stacks.html", DESKTOP, (v) => {
  const width = v.box("#slider").width;
  v.enter("#slider", 0);
  same(v.box("#slider").width, width);
});
