// What all parts of the page use.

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

function badge(entry) {
  if (!entry.verdict) return element("span", "verdict unjudged", entry.meaning);
  return element("span", entry.verdict === "AC" ? "verdict passed" : "verdict", entry.verdict);
}

const canScroll = (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;

// Not every browser lets the Tab key reach a box that scrolls.
function letTabReachScrollingBoxes() {
  for (const box of document.querySelectorAll("pre:not(.viewer), .viewport")) {
    if (canScroll(box)) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }
}
