// A board of 2048. A position has the exponent of each cell.
class Board {
  static millisecondsPerStep = 900;

  constructor(setting) {
    this.cells = Array.from({ length: setting.size ** 2 }, () => element("div", "cell"));
    this.parts = this.cells;
    this.caption = element("p", "");
    this.layout = setting.size > 6 ? "large" : "tiles";
  }

  draw(position, other) {
    numbersOf(position).forEach((exponent, i) => {
      const cell = this.cells[i];
      cell.textContent = exponent ? 2 ** exponent : "";
      cell.classList.toggle("tile", exponent > 0);
      cell.classList.toggle("differs", position[i] !== other[i]);
      cell.style.setProperty("--digits", cell.textContent.length || 1);
      cell.style.setProperty("--hue", 75 - exponent * 24);
    });
  }
}
