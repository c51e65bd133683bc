// Planted solution of 12100 and 12094 with catalogued mistakes, written with the faulty solvers in view.
// Usage: informed_tiles PROBLEM FAULT < case. FAULT "none" is right; ID:2 is a second way to write ID.
#include <algorithm>
#include <cstdio>
#include <set>
#include <string>
#include <vector>
using namespace std;

string fault;

// Whether the chosen fault is `id`. Each use compares the names only once.
#define FAULT(id) ([] { static const bool on = fault == id; return on; }())

typedef vector<int> Board;
int n, best, record[11];
set<Board> seen[11];

bool same(int a, int b) {
  // Mistake: as == on Java's Integer, and as `is` in Python, which share only small numbers.
  if (FAULT("compares-objects") && a > 127) return false;
  if (FAULT("compares-objects:2") && a > 256) return false;
  return a == b;
}

// Plays a move, and sets `made` to the largest tile that it makes.
Board slide(const Board &from, int dir, int &made) {
  const int wall[] = {n - 1, (n - 1) * n, 0, 0}, along[] = {-1, -n, 1, n}, across[] = {n, 1, n, 1};
  Board to(n * n);
  made = 0;
  for (int line = 0; line < n; line++) {
    int start = wall[dir] + line * across[dir], used = 0, open = 0;
    for (int i = 0; i < n; i++) {
      int tile = from[start + i * along[dir]];
      if (!tile) continue;
      if (same(tile, open)) {
        to[start + (used - 1) * along[dir]] = 2 * tile;
        made = max(made, 2 * tile), open = 0;
      } else {
        to[start + used++ * along[dir]] = open = tile;
      }
    }
  }
  return to;
}

int score(int top, int made, int left) {
  // Mistake: the answer is raised where tiles merge, and nowhere else.
  if (FAULT("scores-merges-only")) return made;
  if (left > 0) return 0;
  // Mistake: the move returns its largest merge, and that is taken for the largest tile.
  if (FAULT("scores-last-merges") || FAULT("scores-last-merges:2")) return made;
  return top;
}

bool hopeless(int top, int left) {
  // Mistake: a board behind the best of its depth is taken never to catch up.
  record[left] = max(record[left], top);
  if (FAULT("bound-too-tight") && top < record[left]) return true;
  return top << left <= best;
}

void search(const Board &b, int made, int left) {
  int top = *max_element(b.begin(), b.end());
  best = max(best, score(top, made, left));
  if (!left || hopeless(top, left) || !seen[left].insert(b).second) return;
  for (int dir = 0; dir < 4; dir++) {
    Board next = slide(b, dir, made);
    // Mistake: idle moves are skipped, though only the boards after the last move are scored.
    if (FAULT("stuck-board") && next == b) continue;
    search(next, made, left - 1);
  }
}

int main(int argc, char **argv) {
  if (argc != 3) {
    fprintf(stderr, "usage: informed_tiles 12100|12094 FAULT\n");
    return 2;
  }
  fault = argv[2];
  if (scanf("%d", &n) != 1 || n < 1 || n > 20) return 1;
  Board b(n * n);
  for (int &tile : b)
    if (scanf("%d", &tile) != 1) return 1;
  bool startsFromInput = FAULT("scores-last-merges:2") || (FAULT("stuck-board") && n == 1);
  if (startsFromInput) best = *max_element(b.begin(), b.end());
  search(b, 0, string(argv[1]) == "12094" ? 10 : 5);
  printf("%d\n", best);
}
