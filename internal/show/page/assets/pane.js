// A pane shows one game. The game's own script draws it, with a class Board:
//
//   new Board(setting)
//   board.parts                          the elements that go in the square
//   board.caption                        an element to go under it
//   board.isLarge                        whether it needs the page's whole width
//   board.variables                      CSS variables for the game's styles, which must set --least-cell
//   board.legend                         a list of { look, sign, text }; a look is a CSS class
//   board.draw(position, other, actor)   outlines what differs from the position `other`,
//                                        and returns the { row, col } to keep in view, if any
//   Board.millisecondsPerStep

const NO_ACTOR = -1;

const numbersOf = (position) => [...position].map((letter) => letter.charCodeAt(0) - "a".charCodeAt(0));

class Pane {
  // The kind is "right", "faulty", or "" for a game that is shown alone.
  constructor(story, kind, { frames, ended }) {
    Object.assign(this, { story, frames, ended });
    this.board = new Board(story.setting);
    this.square = element("div", "board", ...this.board.parts);
    this.square.setAttribute("role", "img");
    this.viewport = element("div", "viewport", this.square);
    this.what = element("p", "what");
    this.state = element("span", "state");
    const title = element("div", "title");
    if (kind) title.append(element("h2", "", words[kind]), this.state);
    this.root = element("div", "pane " + kind, title, this.viewport, this.what, this.board.caption);
  }

  positionAt(step) {
    return this.frames[Math.min(step, this.frames.length - 1)].at;
  }

  // Returns the name of a word.
  stateAt(step) {
    if (step >= this.frames.length) return "ended";
    return this.frames[step].over ? "ending" : "playing";
  }

  // Draws a step, marks what differs from the other pane, and returns the cell to keep in view.
  draw(step, other) {
    const frame = this.frames[step];
    const texts = this.story.texts;
    if (frame) this.what.replaceChildren(element("b", "", texts[frame.when] + ": "), texts[frame.what]);
    else this.what.replaceChildren(texts[this.ended]);
    this.square.setAttribute("aria-label", this.what.textContent);

    const endingDiffers = this.stateAt(step) !== other.stateAt(step);
    this.root.classList.toggle("differs", endingDiffers);
    this.state.hidden = !endingDiffers;
    this.state.textContent = words[this.stateAt(step)];

    const actor = frame && step > 0 ? frame.who : NO_ACTOR;
    return this.board.draw(this.positionAt(step), other.positionAt(step), actor);
  }

  // Scrolls a cell to the middle, unless it is in view already.
  reveal({ row, col }) {
    const side = this.square.offsetWidth / this.story.size;
    const scrollFor = (index, scrolled, visible) => {
      const start = index * side;
      const isInView = start >= scrolled && start + side <= scrolled + visible;
      return isInView ? scrolled : start - (visible - side) / 2;
    };
    const box = this.viewport;
    box.scrollTo(scrollFor(col, box.scrollLeft, box.clientWidth), scrollFor(row, box.scrollTop, box.clientHeight));
  }

  // Makes another pane show the same part of the board whenever this one is scrolled.
  lead(other) {
    this.viewport.addEventListener("scroll", () => {
      const { scrollLeft, scrollTop } = this.viewport;
      const isEcho = this.ledTo?.scrollLeft === scrollLeft && this.ledTo?.scrollTop === scrollTop;
      this.ledTo = null;
      if (isEcho) return; // to answer it would stop the other pane in mid-scroll
      other.viewport.scrollTo(scrollLeft, scrollTop);
      other.ledTo = { scrollLeft: other.viewport.scrollLeft, scrollTop: other.viewport.scrollTop };
    });
  }
}
