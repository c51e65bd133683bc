const PHONE = { width: 390, height: 700 };
const DESKTOP = { width: 1400, height: 900 };

const claims = [];
const rowOf = (number) => `tbody tr:has(a[href="#${number}"])`;
const wait = (ms = 100) => new Promise((done) => setTimeout(done, ms));

function claim(text, address, screen, check) {
  claims.push({ text, address, screen, check });
}

function same(seen, wanted) {
  if (seen !== wanted) throw new Error(`saw ${JSON.stringify(seen)}, want ${JSON.stringify(wanted)}`.slice(0, 300));
}

function atLeast(seen, least) {
  if (!(seen >= least)) throw new Error(`saw ${seen}, want at least ${least}`);
}

// A Visit uses a page in a frame as a person would.
class Visit {
  static async open(address, screen) {
    const frame = Object.assign(document.createElement("iframe"), { src: address, ...screen });
    const loaded = new Promise((done) => (frame.onload = done));
    document.getElementById("stage").replaceChildren(frame);
    await loaded;
    await wait();
    return Object.assign(new Visit(), { view: frame.contentWindow, page: frame.contentDocument });
  }

  one(selector) { return this.page.querySelector(selector); }
  all(selector) { return [...this.page.querySelectorAll(selector)]; }
  text(selector) { return this.one(selector).textContent; }
  box(selector) { return this.one(selector).getBoundingClientRect(); }
  style(element) { return this.view.getComputedStyle(element); }
  get step() { return Number(this.one("#slider").value); }
  get focused() { return this.page.activeElement; }
  get fits() { return this.page.documentElement.scrollWidth <= this.page.documentElement.clientWidth; }

  isOnScreen(element) {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= this.view.innerHeight;
  }

  // Returns whether the page took the key from the browser.
  press(key, selector) {
    const event = new this.view.KeyboardEvent("keydown", { key, bubbles: true, cancelable: true });
    return !this.one(selector).dispatchEvent(event);
  }

  enter(selector, value) {
    this.one(selector).value = value;
    for (const type of ["input", "change"]) this.one(selector).dispatchEvent(new this.view.Event(type));
  }

  async click(selector) {
    this.one(selector).click();
    await wait();
  }

  openRow(number) { return this.click(rowOf(number)); }
}

addEventListener("load", async () => {
  const seen = document.getElementById("seen");
  for (const { text, address, screen, check } of claims) {
    try {
      await check(await Visit.open(address, screen));
      seen.append(`ok ${text}\n`);
    } catch (error) {
      seen.append(`FAIL ${text}: ${error.message}\n`);
    }
  }
  seen.append("done\n");
});
