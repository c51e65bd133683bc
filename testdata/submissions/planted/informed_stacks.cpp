// Planted solution of 17780 and 17837 with catalogued mistakes, written with the faulty solvers in view.
// Usage: informed_stacks PROBLEM FAULT[+FAULT] < case. FAULT "none" is right; ID:2 is a second way to write ID.
#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>
using namespace std;

string faults;  // each between two plus signs

// Whether `id` is one of the chosen faults. Each use compares the names only once.
#define FAULT(id) ([] { static const bool on = faults.find("+" id "+") != string::npos; return on; }())

enum { WHITE, RED, BLUE };
struct Piece {
  int r, c, dir;
};
vector<int> dr = {0, 0, 0, -1, 1}, dc = {0, 1, -1, 0, 0}, opposite = {0, 2, 1, 4, 3};
int n, k, colour[14][14];
Piece piece[10];
vector<int> pile[14][14];
bool anyMoved;

bool outside(int r, int c) {
  // Mistake: the test is for cells counted from 0, but they are counted from 1.
  if (FAULT("wall-off-by-one")) return r < 0 || r >= n || c < 0 || c >= n;
  // Mistake: the last column is lost.
  if (FAULT("wall-off-by-one:2")) return r < 1 || r > n || c < 1 || c >= n;
  return r < 1 || r > n || c < 1 || c > n;
}

bool blocked(int r, int c) { return outside(r, c) || colour[r][c] == BLUE; }

// Lets piece `id` act and returns whether the game is seen to be over.
bool act(int id, bool bottomOnly) {
  Piece &p = piece[id];
  vector<int> &from = pile[p.r][p.c];
  auto self = find(from.begin(), from.end(), id);
  if (bottomOnly && self != from.begin()) return false;

  int r = p.r + dr[p.dir], c = p.c + dc[p.dir];
  bool bounced = blocked(r, c), atWall = outside(r, c);
  if (bounced) {
    // Mistake: all the pieces that move are turned.
    auto lastTurned = FAULT("bounce-turns-others") ? from.end() : self + 1;
    for (auto q = self; q != lastTurned; q++) piece[*q].dir = opposite[piece[*q].dir];
    // Mistake: turning round uses up the piece's go; the second way, only at blue.
    if (FAULT("bounce-takes-no-step") || (FAULT("bounce-takes-no-step:2") && !atWall)) return false;
    r = p.r + dr[p.dir], c = p.c + dc[p.dir];
    // Mistake: the wall turns a piece round even if blue has just done so.
    if (FAULT("blocked-turns-back") && outside(r, c)) p.dir = opposite[p.dir];
    if (blocked(r, c)) return false;
  }

  // Mistake: red does nothing.
  if (colour[r][c] == RED && !FAULT("red-ignored")) reverse(self, from.end());
  for (auto q = self; q != from.end(); q++) pile[r][c].push_back(*q), piece[*q].r = r, piece[*q].c = c;
  from.erase(self, from.end());
  anyMoved = true;
  // Mistake: the branch for the wall, or the one for blue, has no test of the height.
  if (FAULT("bounce-misses-end") && atWall) return false;
  if (FAULT("bounce-misses-end:2") && bounced && !atWall) return false;
  return pile[r][c].size() >= 4;
}

int turnLimit() {
  // Mistake: a zero too many, or a guess.
  if (FAULT("other-turn-limit")) return 10000;
  if (FAULT("other-turn-limit:2")) return 300;
  // Mistake: <= for <.
  return FAULT("plays-turn-1001") ? 1001 : 1000;
}

int solve(bool bottomOnly) {
  // Mistake: up raises the row.
  if (FAULT("wrong-directions")) dr = {0, 0, 0, 1, -1};
  // Mistake: the steps go clockwise, unlike the statement's.
  if (FAULT("wrong-directions:2")) dr = {0, 0, 1, 0, -1}, dc = {0, 1, 0, -1, 0};
  // Mistake: the opposite is two further on, as it would be clockwise.
  if (FAULT("wrong-directions:3")) opposite = {0, 3, 4, 1, 2};

  for (int id = 0; id < k; id++) pile[piece[id].r][piece[id].c].push_back(id);
  for (int played = 0; played < turnLimit(); played++) {
    anyMoved = false;
    for (int id = 0; id < k; id++)
      // Mistake: the counter is printed as it is.
      if (act(id, bottomOnly)) return FAULT("turns-from-zero") ? played : played + 1;
    // Mistake: the loop is left early, and the turn is printed as after a real end.
    if (FAULT("standstill-ends-game") && !anyMoved) return played + 1;
  }
  return -1;
}

int main(int argc, char **argv) {
  if (argc != 3) {
    fprintf(stderr, "usage: informed_stacks 17780|17837 FAULT[+FAULT]\n");
    return 2;
  }
  faults = "+" + string(argv[2]) + "+";
  if (scanf("%d %d", &n, &k) != 2 || n < 4 || n > 12 || k < 4 || k > 10) return 1;
  for (int r = 1; r <= n; r++)
    for (int c = 1; c <= n; c++)
      if (scanf("%d", &colour[r][c]) != 1) return 1;
  for (int id = 0; id < k; id++)
    if (scanf("%d %d %d", &piece[id].r, &piece[id].c, &piece[id].dir) != 3) return 1;
  printf("%d\n", solve(string(argv[1]) == "17780"));
}
