const input = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).map(Number);
const [n, k] = input.splice(0, 2);
const step = [1, -1, -14, 14], color = Array(196).fill(2), piles = color.map(() => []), at = [], way = [];
input.splice(0, n * n).forEach((c, i) => (color[(Math.floor(i / n) + 1) * 14 + (i % n) + 1] = c));
for (let p = 0; p < k; p++) {
  at[p] = input.shift() * 14 + input.shift();
  way[p] = input.shift() - 1;
  piles[at[p]].push(p);
}

function play() {
  for (let turn = 1; turn <= 1000; turn++)
    for (let p = 0; p < k; p++) {
      if (color[at[p] + step[way[p]]] === 2) way[p] ^= 1;
      const to = at[p] + step[way[p]];
      if (color[to] === 2) continue;
      const moving = piles[at[p]].splice(piles[at[p]].indexOf(p));
      if (color[to] === 1) moving.reverse();
      for (const q of moving) at[q] = to;
      if (piles[to].push(...moving) >= 4) return turn;
    }
  return -1;
}

console.log(play());
