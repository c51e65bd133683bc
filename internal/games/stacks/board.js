const ARROWS = "→←↑↓";
const LETTERS_PER_PIECE = 4;
const LARGEST_SMALL_BOARD = 8;

// In cells. Each piece of a stack has a slot, and fills most of it.
const TALLEST_SLOT = 0.52, TALLEST_STACK = 0.86, LEFT_MARGIN = 0.12;
const FILLED = 0.92;

const lettersOfPiece = (position, i) => position.slice(LETTERS_PER_PIECE * i, LETTERS_PER_PIECE * (i + 1));
const labelOf = (piece) => piece.number + ARROWS[piece.dir];

function piecesOf(position) {
  return Array.from({ length: position.length / LETTERS_PER_PIECE }, (_, i) => {
    const [row, col, dir, level] = numbersOf(lettersOfPiece(position, i));
    return { number: i + 1, row, col, dir, level };
  });
}

// A board of a stacking game. A position has the row, column, direction and level of each piece.
class Board {
  static millisecondsPerStep = 400;

  constructor(setting) {
    this.setting = setting;
    const cells = setting.colors.flat().map((color) => element("div", "cell color" + color));
    for (let i = 0; i < setting.size; i++) {
      cells[i].dataset.place = cells[i * setting.size].dataset.place = i + 1;
    }
    this.pieces = Array.from({ length: setting.pieces }, () => element("div", "piece"));
    this.parts = [...cells, ...this.pieces];
    this.caption = element("p", "stacks soft");
    this.isLarge = setting.size > LARGEST_SMALL_BOARD;
    this.variables = {};
    this.legend = [
      { look: "color0", text: setting.legend.white },
      { look: "color1", text: setting.legend.red },
      { look: "color2", text: setting.legend.blue },
      { look: "resting", sign: "1→", text: setting.legend.piece },
      { look: "acting", sign: "1→", text: setting.legend.acting },
    ];
  }

  draw(position, other, actor) {
    const pieces = piecesOf(position), percentPerCell = 100 / this.setting.size, stacks = [];
    const differs = (i) => lettersOfPiece(position, i) !== lettersOfPiece(other, i);
    pieces.forEach((p, i) => {
      const stack = pieces.filter((q) => q.row === p.row && q.col === p.col).sort((a, b) => a.level - b.level);
      const slot = Math.min(TALLEST_SLOT, TALLEST_STACK / stack.length);
      const stackBottom = p.row + 0.5 + (slot * stack.length) / 2;
      const slotMiddle = stackBottom - slot * (p.level + 0.5);
      const height = slot * FILLED;
      const drawn = this.pieces[i];
      drawn.textContent = labelOf(p);
      drawn.style.setProperty("--height", slot);
      drawn.style.left = (p.col + LEFT_MARGIN) * percentPerCell + "%";
      drawn.style.top = (slotMiddle - height / 2) * percentPerCell + "%";
      drawn.style.height = height * percentPerCell + "%";
      drawn.classList.toggle("acting", i === actor);
      drawn.classList.toggle("differs", differs(i));
      const isSecond = p.level === 1; // each stack has one such piece, and a piece alone is no stack
      if (isSecond) stacks.push(`(${p.row + 1},${p.col + 1}) ` + stack.map(labelOf).join(" "));
    });
    this.caption.textContent = stacks.length ? this.setting.stacksLabel + " " + stacks.join(" · ") : "";
    return pieces[actor] ?? pieces.find((_, i) => differs(i));
  }
}
