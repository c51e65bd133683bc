// Planted solution of 17780 and 17837 with mistakes that are not in the catalogue.
// Usage: unlisted_stacks PROBLEM FAULT < case. FAULT "none" is right.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <set>
#include <string>
#include <vector>
using namespace std;

const set<string> kFaults = {
    "none", "row-12-lost", "corner-12-blue", "tenth-piece-idle", "ten-sorts-before-two", "start-on-blue-stuck",
    "start-clears-blue", "blue-under-piece-open", "bounce-turns-carried", "bounce-turns-bottom",
    "bounce-turns-top-on-red", "blue-bounce-not-saved", "edge-bounce-onto-blue", "blue-then-edge-goes-on",
    "blocked-reverses-on-red", "blocked-retires", "walled-keeps-direction", "edge-bounce-skips-red",
    "bounce-down-skips-red", "red-to-red-keeps-order", "red-skips-triples", "red-rotates-triples",
    "red-needs-empty-cell", "red-goes-underneath", "carries-two-at-most", "middle-takes-all", "stale-bottom-flag",
    "two-moves-a-turn", "no-check-after-bounce", "no-check-after-red", "checks-before-acting", "misses-six",
    "counts-landing-as-one", "first-turn-unchecked", "limit-100", "limit-500", "limit-998", "limit-1024",
    "limit-by-area", "limit-counts-actions", "turn-in-a-byte", "gives-up-when-quiet", "cycle-ignores-directions",
    "cycle-ignores-order", "cycle-hash-16-bits", "cycle-back-at-start", "still-turn-ends-game"};
string fault;

// Whether the chosen fault is `id`. Each use compares the names only once.
#define FAULT(id) ([] { static const bool on = fault == id; return on; }())

enum { WHITE, RED, BLUE };
enum { RIGHT = 1, LEFT, UP, DOWN };
const int dr[] = {0, 0, 0, -1, 1}, dc[] = {0, 1, -1, 0, 0}, opposite[] = {0, LEFT, RIGHT, DOWN, UP};
struct Piece {
  int r, c, dir;
};
int n, k, colour[13][13];
Piece piece[10];
vector<int> pile[13][13];
bool retired[10], covered[10], anyLanding;
int movesThisTurn[10];

bool outside(int r, int c) { return r < 1 || r > n || c < 1 || c > n; }

bool blocked(int r, int c) {
  if (outside(r, c)) return true;
  // Mistake: the blue border is painted on row 12 of an array that is one too small.
  if (FAULT("row-12-lost") && r == 12) return true;
  // Mistake: cells are numbered from 1 but tested with < 144.
  if (FAULT("corner-12-blue") && r == 12 && c == 12) return true;
  // Mistake: an occupied cell is joined before its colour is looked at.
  if (FAULT("blue-under-piece-open") && !pile[r][c].empty()) return false;
  return colour[r][c] == BLUE;
}

int levelOf(int id) {
  const vector<int> &cell = pile[piece[id].r][piece[id].c];
  return find(cell.begin(), cell.end(), id) - cell.begin();
}

void turnRound(int id) { piece[id].dir = opposite[piece[id].dir]; }

// Lets piece `id` act and returns whether the game is seen to be over.
bool act(int id, bool bottomOnly) {
  Piece &p = piece[id];
  vector<int> &from = pile[p.r][p.c];
  int level = levelOf(id), load = from.size() - level, here = colour[p.r][p.c];
  if (retired[id] || (bottomOnly && level != 0)) return false;
  // Mistake: a piece is flagged when it lands on another, and not cleared when red brings it to the bottom.
  if (FAULT("stale-bottom-flag") && bottomOnly && covered[id]) return false;
  // Mistake: a guard against endless loops lets a piece be moved only twice a turn.
  if (FAULT("two-moves-a-turn") && movesThisTurn[id] >= 2) return false;
  // Mistake: a piece standing on blue is taken to be unable to move.
  if (FAULT("start-on-blue-stuck") && here == BLUE) return false;

  int dir = p.dir, r = p.r + dr[dir], c = p.c + dc[dir];
  bool bounced = blocked(r, c), atEdge = outside(r, c);
  if (bounced) {
    dir = opposite[dir];
    r = p.r + dr[dir], c = p.c + dc[dir];
    // Mistake: the new direction goes to the bottom piece of the cell.
    if (FAULT("bounce-turns-bottom")) turnRound(from[0]);
    // Mistake: the direction is stored after the reversal, in the piece that took the mover's place.
    else if (FAULT("bounce-turns-top-on-red") && !blocked(r, c) && colour[r][c] == RED) turnRound(from.back());
    // Mistake: the branch for blue turns a copy of the piece.
    else if (!FAULT("blue-bounce-not-saved") || atEdge) turnRound(id);
    // Mistake: the carried pieces turn round too.
    if (FAULT("bounce-turns-carried"))
      for (int i = 1; i < load; i++) turnRound(from[level + i]);

    // Mistake: after the edge, the cell behind is not tested for blue.
    bool stays = blocked(r, c) && !(FAULT("edge-bounce-onto-blue") && atEdge);
    // Mistake: after blue, the edge turns the piece again and it steps onto the blue cell.
    if (FAULT("blue-then-edge-goes-on") && outside(r, c)) {
      turnRound(id);
      r = p.r + dr[p.dir], c = p.c + dc[p.dir];
      stays = false;
    }
    if (stays) {
      // Mistake: staying is written as a move onto the piece's own cell, so red reverses it.
      if (FAULT("blocked-reverses-on-red") && here == RED) reverse(from.begin() + level, from.end());
      // Mistake: a piece blocked on both sides never acts again, though it can be carried away.
      if (FAULT("blocked-retires")) retired[id] = true;
      // Mistake: with blue ahead and the edge behind, the function returns before storing the direction.
      if (FAULT("walled-keeps-direction") && outside(r, c)) turnRound(id);
      return false;
    }
  }

  // Mistake: the search for the piece looks only at the top and the bottom of the stack.
  if (FAULT("middle-takes-all") && level == 1 && load == 2) level = 0, load = 3;
  // Mistake: only the piece directly above is carried.
  if (FAULT("carries-two-at-most")) load = min(load, 2);
  vector<int> carried(from.begin() + level, from.begin() + level + load), &to = pile[r][c];
  from.erase(from.begin() + level, from.begin() + level + load);

  bool red = colour[r][c] == RED, reversed = red;
  // Mistake: the branch for the edge forgets red; the one for blue does not.
  if (FAULT("edge-bounce-skips-red") && atEdge) reversed = false;
  // Mistake: one of the four pasted bounces forgets red.
  if (FAULT("bounce-down-skips-red") && bounced && dir == DOWN) reversed = false;
  // Mistake: only entering red from another colour reverses.
  if (FAULT("red-to-red-keeps-order") && here == RED) reversed = false;
  // Mistake: the reversal is written out for two pieces only.
  if (FAULT("red-skips-triples") && load == 3) reversed = false;
  // Mistake: the branch for an occupied cell forgets red.
  if (FAULT("red-needs-empty-cell") && !to.empty()) reversed = false;
  // Mistake: the bottom piece is put on top, which reverses two pieces but not three.
  if (FAULT("red-rotates-triples") && red) rotate(carried.begin(), carried.begin() + 1, carried.end());
  else if (reversed) reverse(carried.begin(), carried.end());

  int waiting = to.size();
  if (waiting) anyLanding = true;
  // Mistake: red reverses by pushing at the front of the destination, under what is there.
  to.insert(FAULT("red-goes-underneath") && red ? to.begin() : to.end(), carried.begin(), carried.end());
  for (int q : carried) {
    piece[q].r = r, piece[q].c = c;
    movesThisTurn[q]++;
    if (waiting) covered[q] = true;
  }

  // Mistake: the branch for turning round has no test of the height.
  if (FAULT("no-check-after-bounce") && bounced) return false;
  // Mistake: the branch for red has no test of the height.
  if (FAULT("no-check-after-red") && red) return false;
  // Mistake: five is taken as the tallest stack that one move can make.
  if (FAULT("misses-six")) return to.size() == 4 || to.size() == 5;
  // Mistake: the test adds one piece to the destination, however many arrive.
  if (FAULT("counts-landing-as-one")) return waiting + 1 >= 4;
  return to.size() >= 4;
}

bool anyTall() {
  return any_of(piece, piece + k, [](const Piece &p) { return pile[p.r][p.c].size() >= 4; });
}

int turnLimit() {
  // Mistake: a zero is missing.
  if (FAULT("limit-100")) return 100;
  // Mistake: the limit was halved to save time.
  if (FAULT("limit-500")) return 500;
  // Mistake: two off-by-one errors add up.
  if (FAULT("limit-998")) return 998;
  // Mistake: the limit was rounded up to be safe, and the answer is not tested against 1000.
  if (FAULT("limit-1024")) return 1024;
  // Mistake: the game is taken to repeat after one turn for each cell and direction.
  if (FAULT("limit-by-area")) return 4 * n * n;
  // Mistake: the limit counts actions instead of turns.
  if (FAULT("limit-counts-actions")) return 1000 / k;
  return 1000;
}

string snapshot(bool directions, bool levels) {
  string state;
  for (int id = 0; id < k; id++) {
    state += char(piece[id].r), state += char(piece[id].c);
    if (directions) state += char(piece[id].dir);
    if (levels) state += char(levelOf(id));
  }
  return state;
}

// The key by which a repeated state is recognised; empty if states are not remembered.
string cycleKey() {
  // Mistake: the state leaves out the directions.
  if (FAULT("cycle-ignores-directions")) return snapshot(false, true);
  // Mistake: the state leaves out the order within a stack.
  if (FAULT("cycle-ignores-order")) return snapshot(true, false);
  if (!FAULT("cycle-hash-16-bits")) return "";
  // Mistake: a 16-bit hash is trusted without comparing the states.
  unsigned hash = 0;
  for (char part : snapshot(true, true)) hash = (hash * 131 + part) % 65521;
  return to_string(hash);
}

int solve(bool bottomOnly) {
  for (auto &row : pile)
    for (auto &cell : row) cell.clear();
  vector<int> order;
  for (int id = 0; id < k; id++) {
    const Piece &p = piece[id];
    pile[p.r][p.c].push_back(id);
    retired[id] = covered[id] = false;
    // Mistake: placing a piece overwrites the blue beneath it.
    if (FAULT("start-clears-blue") && colour[p.r][p.c] == BLUE) colour[p.r][p.c] = WHITE;
    order.push_back(id);
  }
  // Mistake: pieces are numbered from 1, and the loop stops at the array size of 10.
  if (FAULT("tenth-piece-idle") && k == 10) order.pop_back();
  // Mistake: pieces are kept in a map keyed by their numbers as strings.
  if (FAULT("ten-sorts-before-two") && k == 10) rotate(order.begin() + 1, order.end() - 1, order.end());

  const string start = snapshot(false, false);
  string previous = start;
  set<string> seen;
  int quietTurns = 0;
  for (int turn = 1, limit = turnLimit(); turn <= limit; turn++) {
    memset(movesThisTurn, 0, sizeof movesThisTurn);
    anyLanding = false;
    for (int id : order) {
      // Mistake: the test comes before each action, so a stack made by piece K is seen a turn late.
      bool over = FAULT("checks-before-acting") && anyTall();
      if (!over) over = act(id, bottomOnly) && !FAULT("checks-before-acting");
      // Mistake: the turn counts from 0 and 0 also stands for "not over".
      if (FAULT("first-turn-unchecked") && turn == 1) over = false;
      // Mistake: the answer passes through an unsigned char.
      if (over) return FAULT("turn-in-a-byte") ? turn % 256 : turn;
    }
    quietTurns = anyLanding ? 0 : quietTurns + 1;
    // Mistake: pieces that have not met for 60 turns are taken never to meet.
    if (FAULT("gives-up-when-quiet") && quietTurns == 60) return -1;
    // Mistake: being back on the starting cells is taken as a cycle, whatever the directions.
    if (FAULT("cycle-back-at-start") && snapshot(false, false) == start) return -1;
    if (FAULT("still-turn-ends-game")) {
      string now = snapshot(false, false);
      // Mistake: a turn that leaves every piece on the cell it began on is taken as a standstill.
      if (now == previous) return -1;
      previous = now;
    }
    string key = cycleKey();
    if (!key.empty() && !seen.insert(key).second) return -1;
  }
  return -1;
}

int main(int argc, char **argv) {
  if (argc != 3 || (strcmp(argv[1], "17780") && strcmp(argv[1], "17837")) || !kFaults.count(argv[2])) {
    fprintf(stderr, "usage: unlisted_stacks 17780|17837 FAULT\n");
    return 2;
  }
  fault = argv[2];
  if (scanf("%d %d", &n, &k) != 2 || n < 4 || n > 12 || k < 4 || k > 10) return 1;
  for (int r = 1; r <= n; r++)
    for (int c = 1; c <= n; c++)
      if (scanf("%d", &colour[r][c]) != 1) return 1;
  for (int id = 0; id < k; id++)
    if (scanf("%d %d %d", &piece[id].r, &piece[id].c, &piece[id].dir) != 3) return 1;
  printf("%d\n", solve(!strcmp(argv[1], "17780")));
}
