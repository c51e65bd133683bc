const LARGEST_SMALL_BOARD = 10;
const FIRST_HUE = 75, HUE_PER_DOUBLING = -24; // degrees

// A board of 2048. A position has the exponent of each cell.
class Board {
  static millisecondsPerStep = 900;

  constructor(setting) {
    this.cells = Array.from({ length: setting.size ** 2 }, () => element("div", "cell"));
    this.parts = this.cells;
    this.caption = element("p", "");
    this.size = setting.size;
    this.isLarge = setting.size > LARGEST_SMALL_BOARD;
    this.variables = { "--most-digits": setting.digits };
    this.legend = [
      { look: "tile", sign: "2", text: setting.legend.tile },
      { look: "empty", text: setting.legend.empty },
    ];
  }

  draw(position, other) {
    const exponents = numbersOf(position);
    exponents.forEach((exponent, i) => {
      const cell = this.cells[i];
      cell.textContent = exponent ? 2 ** exponent : "";
      cell.classList.toggle("tile", exponent > 0);
      cell.classList.toggle("differs", position[i] !== other[i]);
      cell.style.setProperty("--digits", cell.textContent.length || 1);
      cell.style.setProperty("--hue", FIRST_HUE + exponent * HUE_PER_DOUBLING);
    });
    return this.cellToWatch(exponents, position, other);
  }

  // The largest tile among the cells that differ, or on the whole board if none does.
  cellToWatch(exponents, position, other) {
    const all = [...exponents.keys()];
    const differing = all.filter((i) => position[i] !== other[i]);
    const candidates = differing.length > 0 ? differing : all;
    const index = candidates.reduce((best, i) => (exponents[i] > exponents[best] ? i : best));
    return { row: Math.floor(index / this.size), col: index % this.size };
  }
}
