// Planted solution of 12100 and 12094 with the catalogued mistakes.
// Usage: known_tiles PROBLEM FAULT < case. FAULT "none" is right; ID:2 is a second way to write ID.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <set>
#include <string>
#include <vector>
using namespace std;

const set<string> kFaults = {
    "none", "merge-twice", "merge-twice:2", "merge-twice:3", "merge-far-side", "merge-far-side:2",
    "no-merge-across-gap", "too-few-moves", "too-few-moves:2", "too-many-moves", "too-many-moves:2",
    "stuck-board", "visited-ignores-depth", "visited-ignores-depth:2", "visited-ignores-depth:3",
    "never-repeats-direction", "board-not-restored", "board-not-restored:2", "board-not-restored:3",
    "missing-direction", "missing-direction:2", "missing-direction:3", "missing-direction:4",
    "greedy", "greedy:2", "greedy:3", "tile-cap", "tile-cap:2",
    "int16-overflow", "int16-overflow:2", "int16-overflow:3"};
string fault;

// Whether the chosen fault is `id`, or any variant of `id`. Each use compares the names only once.
#define FAULT(id) ([] { static const bool on = fault == id; return on; }())
#define FAMILY(id) ([] { static const bool on = fault.substr(0, fault.find(':')) == id; return on; }())

enum { UP, DOWN, LEFT, RIGHT };
typedef vector<int> Board;
int n, moves, best, ceiling, gained, largestMerge;
set<Board> visited;

int largest(const Board &b) {
  int top = 0;
  for (int tile : b) top = max(top, tile);
  return top;
}

int merged(int tile) {
  int sum = 2 * tile;
  gained += sum;
  largestMerge = max(largestMerge, sum);
  // Mistake: cells are shorts.
  if (FAMILY("int16-overflow") && !FAULT("int16-overflow:3")) return (short)sum;
  return sum;
}

bool joins(int a, int b) {
  // Mistake: 1024, the largest tile of the input, is taken as the largest of the game.
  return a == b && a != 0 && !(a == 1024 && FAULT("tile-cap"));
}

int squeeze(int *line, int count) {
  int kept = 0;
  for (int i = 0; i < count; i++) {
    int tile = line[i];
    line[kept] = tile;
    kept += tile != 0;
  }
  return kept;
}

// Slides one line towards index 0 and returns how many tiles it then holds.
int slideLine(int *line, int dir) {
  // Mistake: neighbours are merged before the gaps are closed.
  int count = FAULT("no-merge-across-gap") ? n : squeeze(line, n);

  if (FAULT("merge-twice") || FAULT("merge-twice:2")) {
    int size = 0;
    for (int i = 0; i < count; i++) {
      // Mistake: nothing records that the last tile placed came from a merge.
      if (size && line[size - 1] == line[i]) line[size - 1] *= 2;
      else line[size++] = line[i];
      // Mistake: the merged tile rolls on into the tiles before it.
      while (FAULT("merge-twice:2") && size > 1 && line[size - 2] == line[size - 1]) line[--size - 1] *= 2;
    }
    return size;
  }

  // Mistake: pairs are looked for from the far end.
  bool backwards = FAULT("merge-far-side");
  // Mistake: pairs are looked for in reading order whichever way the tiles slide.
  if (FAULT("merge-far-side:2")) backwards = dir == DOWN || dir == RIGHT;
  if (backwards) reverse(line, line + count);
  int before;
  do {
    before = count;
    for (int i = 0; i + 1 < count; i++)
      if (joins(line[i], line[i + 1])) line[i] = merged(line[i]), line[i + 1] = 0;
    if (backwards) reverse(line, line + count);
    count = squeeze(line, count);
    // Mistake: merging is repeated until the line settles.
  } while (FAULT("merge-twice:3") && count != before);
  return count;
}

// The right slide of one line whose cells lie `stride` apart, for the mistakes that leave sliding alone.
void slideQuickly(const int *from, int *to, int stride) {
  int place = -stride, waiting = 0;
  for (int j = 0, size = n; j < size; j++) {
    int tile = from[j * stride];
    if (!tile) continue;
    int same = tile == waiting;
    place += stride & (same - 1);
    to[place] = tile << same;
    waiting = tile & (same - 1);
  }
}

Board slide(const Board &b, int dir) {
  const int first[] = {0, (n - 1) * n, 0, n - 1}, step[] = {n, -n, 1, -1};
  const bool onePass = !FAMILY("merge-twice") && !FAMILY("merge-far-side") && !FAULT("no-merge-across-gap") &&
                       !FAMILY("int16-overflow") && !FAULT("tile-cap") && !FAMILY("greedy");
  Board next(n * n);
  for (int i = 0; i < n; i++) {
    int line[20], wall = first[dir] + (dir < LEFT ? i : i * n);
    if (onePass) {
      slideQuickly(&b[wall], &next[wall], step[dir]);
      continue;
    }
    for (int j = 0; j < n; j++) line[j] = b[wall + j * step[dir]];
    int count = slideLine(line, dir);
    for (int j = 0; j < count; j++) next[wall + j * step[dir]] = line[j];
  }
  return next;
}

void search(const Board &b, int depth, int last) {
  int top = largest(b);
  // Mistake: only the last depth is scored, though moves that change nothing are skipped.
  if (!FAULT("stuck-board") || depth == moves) best = max(best, top);
  if (FAMILY("visited-ignores-depth")) {
    // Mistake: the set forgets how many moves were left (variant 3 leaves out the last depth).
    if (!(FAULT("visited-ignores-depth:3") && depth == moves) && !visited.insert(b).second) return;
  }
  if (depth == moves || best >= ceiling) return;
  if (!FAMILY("merge-twice") && !(FAMILY("visited-ignores-depth") && moves == 5) && top << (moves - depth) <= best)
    return;

  // With one move left, it takes two tiles as large as the best to improve on it.
  if (depth == moves - 1 && top == best && !FAMILY("merge-twice") && !FAMILY("visited-ignores-depth") &&
      count(b.begin(), b.end(), top) < 2)
    return;

  const int usual[] = {UP, DOWN, LEFT, RIGHT}, clockwise[] = {RIGHT, DOWN, LEFT, UP};
  for (int i = 0; i < 4; i++) {
    int dir = FAULT("visited-ignores-depth:2") ? clockwise[i] : usual[i];
    // Opposite last moves give the same largest tile. Some mistakes break that, so not all take the short cut.
    bool symmetric = FAULT("none") || FAMILY("too-few-moves") || FAMILY("too-many-moves") || FAMILY("tile-cap");
    if (symmetric && depth == moves - 1 && (dir == DOWN || dir == RIGHT)) continue;
    // Mistake: the loop stops at three.
    if (FAULT("missing-direction") && dir == RIGHT) continue;
    // Mistake: the loop starts at one.
    if (FAULT("missing-direction:2") && dir == UP) continue;
    // Mistake: a pasted call still says up.
    if (FAULT("missing-direction:3") && dir == DOWN) dir = UP;
    // Mistake: a pasted call still says right.
    if (FAULT("missing-direction:4") && dir == LEFT) dir = RIGHT;
    // Mistake: the same direction twice is taken to be useless.
    if (FAULT("never-repeats-direction") && dir == last) continue;
    Board next = slide(b, dir);
    if (next != b) search(next, depth + 1, dir);
  }
}

Board shared, sharedBackup;

// Backtracking on one global board.
void searchInPlace(int depth) {
  if (depth == moves) best = max(best, largest(shared));
  if (depth == moves || best >= ceiling) return;
  Board backup = shared;
  sharedBackup = shared;
  // Mistake: in the first variant the board is never put back.
  for (int dir = 0; dir < 4; dir++) {
    shared = slide(shared, dir);
    searchInPlace(depth + 1);
    // Mistake: the backup is global, so deeper calls have overwritten it.
    if (FAULT("board-not-restored:2")) shared = sharedBackup;
  }
  // Mistake: the board is put back after the loop instead of inside it.
  if (FAULT("board-not-restored:3")) shared = backup;
}

// Mistake: follows the one move with the largest tile, the most empty cells (2) or the most points (3).
void playGreedily(Board b) {
  for (int depth = 0; depth < moves; depth++) {
    Board choice;
    int choiceScore = -1;
    for (int dir = 0; dir < 4; dir++) {
      gained = 0;
      Board next = slide(b, dir);
      int score = largest(next);
      if (FAULT("greedy:2")) score = count(next.begin(), next.end(), 0);
      if (FAULT("greedy:3")) score = gained;
      if (score > choiceScore) choiceScore = score, choice = next;
    }
    b = choice;
  }
  best = largest(b);
}

int solve(const Board &b, bool hard) {
  moves = hard ? 10 : 5;
  // Mistake: the depth is counted from one.
  if (FAULT("too-few-moves")) moves--;
  // Mistake: the depth of the easy problem is kept.
  if (FAULT("too-few-moves:2")) moves = 5;
  // Mistake: the search stops at depth > limit.
  if (FAULT("too-many-moves")) moves++;
  // Mistake: the depth of the hard problem is kept.
  if (FAULT("too-many-moves:2")) moves = 10;

  int sum = 0;
  for (int tile : b) sum += tile;
  for (ceiling = 1; 2 * ceiling <= sum;) ceiling *= 2;
  best = largestMerge = 0;
  visited.clear();

  if (FAMILY("greedy")) playGreedily(b);
  else if (FAMILY("board-not-restored")) shared = b, searchInPlace(0);
  else search(b, 0, -1);

  // Mistake: the game is taken to end at 2048.
  if (FAULT("tile-cap:2")) return min(best, 2048);
  // Mistake: the answer is kept in an int as tiles merge, but the cells are still shorts.
  if (FAULT("int16-overflow:2")) return max(best, largestMerge);
  // Mistake: the answer is returned as a short.
  if (FAULT("int16-overflow:3")) return (short)best;
  return best;
}

int main(int argc, char **argv) {
  if (argc != 3 || (strcmp(argv[1], "12100") && strcmp(argv[1], "12094")) || !kFaults.count(argv[2])) {
    fprintf(stderr, "usage: known_tiles 12100|12094 FAULT\n");
    return 2;
  }
  fault = argv[2];
  if (scanf("%d", &n) != 1 || n < 1 || n > 20) return 1;
  Board b(n * n);
  for (int &tile : b)
    if (scanf("%d", &tile) != 1) return 1;
  printf("%d\n", solve(b, !strcmp(argv[1], "12094")));
}
