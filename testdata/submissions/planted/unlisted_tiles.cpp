// Planted solution of 12100 and 12094 with mistakes that are not in the catalogue.
// Usage: unlisted_tiles PROBLEM FAULT < case. FAULT "none" is right.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <set>
#include <string>
#include <utility>
#include <vector>
using namespace std;

const set<string> kFaults = {
    "none", "remerges-going-down", "far-pair-going-right", "gap-blocks-going-up", "short-lookahead",
    "one-merge-per-line", "flags-leak-across-lines", "flag-cleared-late", "flags-in-a-byte", "triple-collapses",
    "full-line-last-pair", "line-buffer-19", "line-of-16", "last-column-stays", "far-cell-not-cleared", "board-19",
    "exponent-table-17", "scores-merges-only", "scan-skips-last-row", "single-cell-zero", "drops-small-tiles",
    "depth-by-size", "bound-one-short", "bound-by-depth-record", "sum-bound-rounds-down", "no-pair-no-search",
    "every-move-merges", "two-idle-moves", "three-idle-moves", "top-stalls", "never-reverses",
    "first-move-symmetry", "last-move-sideways", "break-on-unchanged", "changed-misses-merges",
    "memcmp-without-sizeof", "hash-one-byte", "hash-base-two", "key-row-sums", "key-occupancy", "node-budget",
    "beam-search"};
string fault;

// Whether the chosen fault is `id`. Each use compares the names only once.
#define FAULT(id) ([] { static const bool on = fault == id; return on; }())

enum { UP, DOWN, LEFT, RIGHT };
typedef vector<int> Board;
int n, moves, best, ceiling, nodes, record[11];
set<string> seen[11];

struct Move {
  Board board;
  int merges = 0, largestMerge = 0;
  bool shifted = false;
};

// What the search remembers of the moves that led to a board.
struct Path {
  int depth = 0, last = -1, idle = 0, stalled = 0;
};

int largest(const Board &b) { return *max_element(b.begin(), b.end()); }

// Slides `in` towards index 0 into the zeroed `out`. `locked` marks the tiles that came from a merge.
void slideLine(const int *in, int *out, bool *locked, int dir, Move &move) {
  int size = 0, previous = -1, merges = 0, length = n;
  bool justMerged = false, blockNext = false;
  // Mistake: a line is packed into 64 bits, four a cell, which loses the cells after the 16th.
  if (FAULT("line-of-16")) length = min(n, 16);
  for (int i = 0; i < length; i++) {
    if (!in[i]) continue;
    int gap = i - previous - 1;
    previous = i;
    bool equal = size && out[size - 1] == in[i], joins = equal && !locked[size - 1];
    // Mistake: the code for down forgets the merged flag.
    if (FAULT("remerges-going-down") && dir == DOWN) joins = equal;
    // Mistake: the merged flags are bits of a byte, so only eight places have one.
    if (FAULT("flags-in-a-byte") && size > 8) joins = equal;
    // Mistake: the code for up forgets the waiting tile at an empty cell.
    if (FAULT("gap-blocks-going-up") && dir == UP && gap) joins = false;
    // Mistake: the partner is looked for over N / 2 cells only.
    if (FAULT("short-lookahead") && gap > n / 2) joins = false;
    // Mistake: one flag serves the whole line and is never cleared.
    if (FAULT("one-merge-per-line") && merges) joins = false;
    // Mistake: the flag is cleared one tile late, so 2 2 4 4 gives 4 4 4.
    if (FAULT("flag-cleared-late") && blockNext) joins = false;
    // Mistake: the merge loop stops at N - 2, which matters only when a line is full.
    if (FAULT("full-line-last-pair") && size + merges == n - 1) joins = false;
    // Mistake: the queue of a line holds 19 tiles.
    if (FAULT("line-buffer-19") && size + merges == 19) break;
    // Mistake: the whole run of equal tiles is skipped after a merge.
    if (FAULT("triple-collapses") && justMerged && out[size - 1] == 2 * in[i]) continue;

    blockNext = justMerged && !joins;
    justMerged = joins;
    if (joins) {
      out[size - 1] = 2 * in[i];
      locked[size - 1] = true;
      move.largestMerge = max(move.largestMerge, out[size - 1]);
      merges++;
    } else {
      if (size != i) move.shifted = true;
      out[size++] = in[i];
    }
  }
  move.merges += merges;
}

Move slide(const Board &b, int dir) {
  const int first[] = {0, (n - 1) * n, 0, n - 1}, step[] = {n, -n, 1, -1};
  Move move;
  move.board = b;
  bool locked[20] = {};
  for (int i = 0; i < n; i++) {
    // Mistake: the code for down loops over N - 1 columns.
    if (FAULT("last-column-stays") && dir == DOWN && i == n - 1) break;
    int in[20], out[20] = {}, wall = first[dir] + (dir < LEFT ? i : i * n);
    for (int j = 0; j < n; j++) in[j] = b[wall + j * step[dir]];
    // Mistake: the merged flags are cleared once a move instead of once a line.
    if (!FAULT("flags-leak-across-lines")) memset(locked, 0, sizeof locked);
    // Mistake: the code for right merges as for left and only then moves the tiles over.
    bool mirrored = FAULT("far-pair-going-right") && dir == RIGHT;
    if (mirrored) reverse(in, in + n);
    slideLine(in, out, locked, dir, move);
    if (mirrored) reverse(out, find(out, out + n, 0));
    // Mistake: the code for right clears the cells left over while j > 0, not j >= 0.
    if (FAULT("far-cell-not-cleared") && dir == RIGHT && !out[n - 1]) out[n - 1] = in[n - 1];
    for (int j = 0; j < n; j++) move.board[wall + j * step[dir]] = out[j];
  }
  return move;
}

bool unchanged(const Board &b, const Move &move) {
  // Mistake: only a tile that slides into a free place counts as a change.
  if (FAULT("changed-misses-merges")) return !move.shifted;
  // Mistake: N * N bytes are compared instead of N * N ints.
  if (FAULT("memcmp-without-sizeof")) return !memcmp(b.data(), move.board.data(), n * n);
  return b == move.board;
}

// The key under which a board is remembered at its depth; empty if boards are not remembered.
string keyOf(const Board &b) {
  string key;
  if (FAULT("hash-one-byte")) {
    // Mistake: a table of 251 hashes is trusted without comparing the boards.
    int hash = 0;
    for (int tile : b) hash = (hash * 31 + tile) % 251;
    key = to_string(hash);
  } else if (FAULT("hash-base-two")) {
    // Mistake: an even base pushes all but the last 64 cells out of the hash.
    unsigned long long hash = 0;
    for (int tile : b) hash = hash * 2 + (tile ? __builtin_ctz(tile) : 0);
    key = to_string(hash);
  } else if (FAULT("key-row-sums")) {
    // Mistake: boards with the same row and column sums are taken to be the same.
    for (int i = 0; i < n; i++) {
      int row = 0, column = 0;
      for (int j = 0; j < n; j++) row += b[i * n + j], column += b[j * n + i];
      key += to_string(row) + "," + to_string(column) + ",";
    }
  } else if (FAULT("key-occupancy")) {
    // Mistake: the key holds only the largest tile and which cells are filled.
    for (int tile : b) key += tile ? '#' : '.';
    key += to_string(largest(b));
  }
  return key;
}

bool hopeless(int top, const Path &path) {
  int left = moves - path.depth;
  // Mistake: the bound, used before all but the last move, allows for one doubling too few.
  if (FAULT("bound-one-short") && left > 1 && top << (left - 1) <= best) return true;
  // Mistake: a board behind the best seen at its depth is taken never to catch up.
  if (FAULT("bound-by-depth-record") && top < record[path.depth]) return true;
  // Mistake: the search gives up after a move without a merge.
  if (FAULT("every-move-merges") && path.idle >= 1) return true;
  // Mistake: the search gives up after two moves in a row without a merge.
  if (FAULT("two-idle-moves") && path.idle >= 2) return true;
  // Mistake: the search gives up after three moves in a row without a merge.
  if (FAULT("three-idle-moves") && path.idle >= 3) return true;
  // Mistake: the search gives up when the largest tile has not grown for most of the moves.
  if (FAULT("top-stalls") && path.stalled > 2 * moves / 3) return true;
  // Mistake: the search is cut short to meet the time limit.
  if (FAULT("node-budget") && ++nodes > (moves == 5 ? 256 : 20000)) return true;
  record[path.depth] = max(record[path.depth], top);
  return best >= ceiling || top << left <= best;
}

bool skipped(int dir, const Path &path) {
  // Mistake: the opposite direction is taken to undo a move.
  if (FAULT("never-reverses")) return dir == (path.last ^ 1);
  // Mistake: the first move is taken to be up or left by symmetry.
  if (FAULT("first-move-symmetry")) return path.depth == 0 && (dir == DOWN || dir == RIGHT);
  // Mistake: of the two axes that the last move needs, only one is tried.
  if (FAULT("last-move-sideways")) return path.depth == moves - 1 && dir < LEFT;
  return false;
}

int score(const Board &b, int top) {
  // Mistake: the scan for the largest tile stops one row early.
  if (FAULT("scan-skips-last-row") && n > 1) return *max_element(b.begin(), b.end() - n);
  // Mistake: the answer changes only at a merge, so a tile of the input never counts.
  if (FAULT("scores-merges-only")) return 0;
  return top;
}

void search(const Board &b, int top, const Path &path) {
  best = max(best, score(b, top));
  if (path.depth == moves || hopeless(top, path)) return;
  string key = keyOf(b);
  if (!key.empty() && !seen[path.depth].insert(key).second) return;
  for (int dir = 0; dir < 4; dir++) {
    if (skipped(dir, path)) continue;
    Move move = slide(b, dir);
    if (unchanged(b, move)) {
      // Mistake: break where continue was meant.
      if (FAULT("break-on-unchanged")) break;
      continue;
    }
    if (FAULT("scores-merges-only")) best = max(best, move.largestMerge);
    Path next;
    next.depth = path.depth + 1;
    next.last = dir;
    next.idle = move.merges ? 0 : path.idle + 1;
    next.stalled = move.largestMerge > top ? 0 : path.stalled + 1;
    search(move.board, max(top, move.largestMerge), next);
  }
}

// Mistake: only the boards with the largest sums of squares are kept at each depth.
void searchBeam(const Board &start) {
  set<pair<long long, Board>> level = {{0, start}};
  for (int depth = 0; depth < moves; depth++) {
    set<pair<long long, Board>> next;
    for (const auto &entry : level)
      for (int dir = 0; dir < 4; dir++) {
        Board b = slide(entry.second, dir).board;
        long long squares = 0;
        for (int tile : b) squares += 1LL * tile * tile;
        best = max(best, largest(b));
        next.insert({squares, b});
      }
    while (next.size() > (moves == 5 ? 16u : 200u)) next.erase(next.begin());
    level = next;
  }
}

int solve(Board b, bool hard) {
  moves = hard ? 10 : 5;
  // Mistake: a small board is taken to need at most 2N - 2 moves.
  if (FAULT("depth-by-size")) moves = min(moves, 2 * n - 2);
  // Mistake: the special case for one cell prints the answer before it is set.
  if (FAULT("single-cell-zero") && n == 1) return 0;
  // Mistake: the board is stored from index 1 in 20 by 20, which loses row and column 20.
  if (FAULT("board-19") && n == 20) {
    Board cut;
    for (int i = 0; i < 19 * 20; i++)
      if (i % 20 != 19) cut.push_back(b[i]);
    b = cut, n = 19;
  }
  int top = largest(b), sum = 0;
  // Mistake: a board on which the first move cannot merge anything is taken to be finished.
  if (FAULT("no-pair-no-search") && !slide(b, UP).merges && !slide(b, LEFT).merges) return top;
  for (int &tile : b) {
    // Mistake: tiles too small to catch up are removed, though they stand in the way of others.
    if (FAULT("drops-small-tiles") && tile << moves <= top) tile = 0;
    sum += tile;
  }
  // Mistake: the bound from the sum uses < for <=, which is wrong when every tile can be merged into one.
  if (FAULT("sum-bound-rounds-down")) sum--;
  for (ceiling = 1; 2 * ceiling <= sum;) ceiling *= 2;
  if (FAULT("far-cell-not-cleared")) ceiling = 1 << 30;  // Tiles get copied, so the sum bounds nothing.

  best = nodes = 0;
  for (int depth = 0; depth <= moves; depth++) record[depth] = 0, seen[depth].clear();
  if (FAULT("beam-search")) searchBeam(b);
  else search(b, top, Path());
  // Mistake: the table from exponents to tiles stops at 2^17.
  if (FAULT("exponent-table-17")) return min(best, 1 << 17);
  return best;
}

int main(int argc, char **argv) {
  if (argc != 3 || (strcmp(argv[1], "12100") && strcmp(argv[1], "12094")) || !kFaults.count(argv[2])) {
    fprintf(stderr, "usage: unlisted_tiles 12100|12094 FAULT\n");
    return 2;
  }
  fault = argv[2];
  if (scanf("%d", &n) != 1 || n < 1 || n > 20) return 1;
  Board b(n * n);
  for (int &tile : b)
    if (scanf("%d", &tile) != 1) return 1;
  printf("%d\n", solve(b, !strcmp(argv[1], "12094")));
}
