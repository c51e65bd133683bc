// Drawings of the small graphs and grids in an input.

const SPACING = 56; // between vertices, in pixels
const RADIUS = 14;

function drawingsOf(sketch) {
  const graphs = (sketch?.graphs ?? []).map((graph) => element("div", "", captionOf(words.graph), drawGraph(graph)));
  const grids = (sketch?.grids ?? []).map((grid) => element("div", "", captionOf(words.grid), drawGrid(grid)));
  return [...graphs, ...grids];
}

function shape(tag, attributes, ...children) {
  const e = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) e.setAttribute(name, value);
  e.append(...children);
  return e;
}

// The first vertex is the root. Each leaf gets a column, and a parent stands over the middle of its children.
function placesInATree({ vertices, edges }) {
  const places = new Map();
  let columns = 0;
  function place(vertex, depth) {
    places.set(vertex, null); // it is being visited
    const neighbours = edges.flatMap(({ from, to }) => (from === vertex ? [to] : to === vertex ? [from] : []));
    const below = neighbours.flatMap((other) => (places.has(other) ? [] : [place(other, depth + 1)]));
    const x = below.length > 0 ? (below[0] + below.at(-1)) / 2 : columns++ * SPACING;
    places.set(vertex, { x, y: depth * SPACING });
    return x;
  }
  for (const vertex of vertices) if (!places.has(vertex)) place(vertex, 0);
  return places;
}

function placesOnACircle({ vertices }) {
  const radius = Math.max(SPACING, (vertices.length * SPACING) / (2 * Math.PI));
  const placeOf = (turn) => ({ x: radius * (1 + Math.sin(turn)), y: radius * (1 - Math.cos(turn)) });
  return new Map(vertices.map((vertex, i) => [vertex, placeOf((2 * Math.PI * i) / vertices.length)]));
}

// Further edges between the same two vertices bend more and more, and a loop is a circle.
function drawEdge(a, b, label, earlier, isDirected) {
  const BEND = 22;
  if (a === b) {
    const r = RADIUS * (0.7 + 0.3 * earlier);
    const loop = shape("circle", { class: "edge", cx: a.x + r, cy: a.y - r, r });
    return [loop, shape("text", { class: "weight", x: a.x + 2 * r, y: a.y - 2 * r }, label)];
  }
  const length = Math.hypot(b.x - a.x, b.y - a.y);
  const along = { x: (b.x - a.x) / length, y: (b.y - a.y) / length };
  const side = (a.x - b.x || a.y - b.y) < 0 ? 1 : -1; // the same whichever end is first
  const bend = side * BEND * Math.ceil(earlier / 2) * (earlier % 2 ? 1 : -1);
  const middle = (share) => ({ x: (a.x + b.x) / 2 - share * bend * along.y, y: (a.y + b.y) / 2 + share * bend * along.x });
  const tip = { x: b.x - RADIUS * along.x, y: b.y - RADIUS * along.y };
  const parts = [shape("path", { class: "edge", d: `M${a.x} ${a.y}Q${middle(2).x} ${middle(2).y} ${tip.x} ${tip.y}` })];
  if (isDirected) {
    const degrees = (Math.atan2(along.y, along.x) * 180) / Math.PI;
    parts.push(shape("path", { class: "arrow", d: "M0 0L-9 4V-4Z", transform: `translate(${tip.x} ${tip.y}) rotate(${degrees})` }));
  }
  return [...parts, shape("text", { class: "weight", ...middle(1) }, label)];
}

function drawGraph(graph) {
  const MARGIN = 40;
  const places = graph.tree ? placesInATree(graph) : placesOnACircle(graph);
  const endsOf = ({ from, to }) => [from, to].sort().join(" ");
  const edges = graph.edges.flatMap((edge, i) => {
    const earlier = graph.edges.slice(0, i).filter((other) => endsOf(other) === endsOf(edge)).length;
    return drawEdge(places.get(edge.from), places.get(edge.to), edge.label, earlier, graph.directed);
  });
  const vertices = [...places].flatMap(([name, { x, y }]) => [
    shape("circle", { class: "vertex", cx: x, cy: y, r: RADIUS }),
    shape("text", { x, y }, name),
  ]);
  const [width, height] = ["x", "y"].map((axis) => Math.max(...[...places.values()].map((place) => place[axis])) + 2 * MARGIN);
  const frame = { class: "graph", role: "img", "aria-label": words.graph, width, viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}` };
  return shape("svg", frame, ...edges, ...vertices);
}

// Where the cells have only a few values, each value has a colour.
function drawGrid(rows) {
  const FEW_VALUES = 6;
  const values = [...new Set(rows.flat())].sort();
  const cells = rows.flat().map((value) => {
    const cell = element("span", "", value);
    if (values.length <= FEW_VALUES) cell.style.setProperty("--hue", (360 * values.indexOf(value)) / values.length + 220);
    return cell;
  });
  const grid = element("div", "grid viewport", ...cells);
  grid.style.setProperty("--columns", rows[0].length);
  return grid;
}
