// Planted solution of 17780 and 17837 with the catalogued mistakes.
// Usage: known_stacks PROBLEM FAULT[+FAULT] < case. FAULT "none" is right; ID:2 is a second way to write ID.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <set>
#include <string>
#include <vector>
using namespace std;

const set<string> kFaults = {
    "none", "plays-turn-1001", "plays-turn-1001:2", "stops-at-turn-999", "stops-at-turn-999:2", "checks-after-turn",
    "exactly-four", "exactly-four:2", "bounce-ignores-red", "blocked-turns-back", "red-reverses-destination",
    "red-reverses-destination:2", "red-reverses-source", "stack-moves-once", "stack-moves-once:2", "other-variant"};
string fault, secondFault;

// Whether `id` is one of the chosen faults. Each use compares the names only once.
#define FAULT(id) ([] { static const bool on = fault == id || secondFault == id; return on; }())

enum { WHITE, RED, BLUE };
const int dr[] = {0, 0, 0, -1, 1}, dc[] = {0, 1, -1, 0, 0}, opposite[] = {0, 2, 1, 4, 3};
struct Piece {
  int r, c, dir;
};
int n, k, colour[13][13];
Piece piece[10];
vector<int> pile[13][13];
bool moved[10];

bool blocked(int r, int c) { return r < 1 || r > n || c < 1 || c > n || colour[r][c] == BLUE; }

bool finished(const Piece &p) {
  int height = pile[p.r][p.c].size();
  // Mistake: == 4 for >= 4.
  if (FAULT("exactly-four") || FAULT("exactly-four:2")) return height == 4;
  return height >= 4;
}

bool anyFinished() { return any_of(piece, piece + k, finished); }

// Lets piece `id` act and returns whether it left its cell.
bool act(int id, bool bottomOnly) {
  Piece &p = piece[id];
  vector<int> &from = pile[p.r][p.c];
  int level = find(from.begin(), from.end(), id) - from.begin();
  if (bottomOnly && level != 0) return false;
  // Mistake: a piece that has been carried this turn does not act.
  if (FAULT("stack-moves-once") && moved[id]) return false;
  // Mistake: a stack holding any piece that has moved this turn does not act.
  if (FAULT("stack-moves-once:2") && moved[from.back()]) return false;

  bool bounced = blocked(p.r + dr[p.dir], p.c + dc[p.dir]);
  if (bounced) p.dir = opposite[p.dir];
  int r = p.r + dr[p.dir], c = p.c + dc[p.dir];
  if (blocked(r, c)) {
    // Mistake: the second obstacle turns the piece round again.
    if (FAULT("blocked-turns-back")) p.dir = opposite[p.dir];
    return false;
  }

  bool red = colour[r][c] == RED;
  // Mistake: the move after turning round is always a white one.
  if (FAULT("bounce-ignores-red") && bounced) red = false;
  vector<int> carried(from.begin() + level, from.end()), &to = pile[r][c];
  from.resize(level);
  // Mistake: the whole source was reversed to take the carried pieces off.
  if (FAULT("red-reverses-source") && red) reverse(from.begin(), from.end());
  // Mistake: the pieces already there are reversed too, and stay underneath.
  if (FAULT("red-reverses-destination:2") && red) reverse(to.begin(), to.end());
  int kept = to.size();
  for (int q : carried) to.push_back(q), piece[q].r = r, piece[q].c = c, moved[q] = true;
  // Mistake: the whole cell is reversed after the pieces have landed.
  if (FAULT("red-reverses-destination")) kept = 0;
  if (red) reverse(to.begin() + kept, to.end());
  return true;
}

bool playTurn(bool bottomOnly) {
  memset(moved, 0, sizeof moved);
  for (int id = 0; id < k; id++) {
    if (!act(id, bottomOnly)) continue;
    // Mistake: heights are looked at only when every piece has acted.
    if (FAULT("checks-after-turn")) continue;
    // The second way to write exactly-four scans every stack, so it also sees four pieces left behind.
    if (FAULT("exactly-four:2") ? anyFinished() : finished(piece[id])) return true;
  }
  return FAULT("checks-after-turn") && anyFinished();
}

int solve(bool bottomOnly) {
  // Mistake: the rules are those of the sister problem.
  if (FAULT("other-variant")) bottomOnly = !bottomOnly;
  for (auto &row : pile)
    for (auto &cell : row) cell.clear();
  for (int id = 0; id < k; id++) pile[piece[id].r][piece[id].c].push_back(id);

  for (int turn = 1;; turn++) {
    // Mistake: the loop runs while turn < 1000.
    if (FAULT("stops-at-turn-999") && turn == 1000) return -1;
    bool over = playTurn(bottomOnly);
    // Mistake: reaching turn 1000 is read as running out of turns, even if the game ended in it.
    if (FAULT("stops-at-turn-999:2") && turn >= 1000) return -1;
    if (over) return turn;
    int played = turn;
    // Mistake: while (played <= 1000) tests the counter before it is raised.
    if (FAULT("plays-turn-1001")) played--;
    // Mistake: turn > 1000 is tested only after the turn has been played.
    if (FAULT("plays-turn-1001:2") ? played > 1000 : played >= 1000) return -1;
  }
}

int main(int argc, char **argv) {
  if (argc == 3) {
    string ids = argv[2];
    size_t plus = ids.find('+');
    fault = ids.substr(0, plus);
    secondFault = plus == string::npos ? "none" : ids.substr(plus + 1);
  }
  if (!kFaults.count(fault) || !kFaults.count(secondFault) || (strcmp(argv[1], "17780") && strcmp(argv[1], "17837"))) {
    fprintf(stderr, "usage: known_stacks 17780|17837 FAULT[+FAULT]\n");
    return 2;
  }
  if (scanf("%d %d", &n, &k) != 2 || n < 4 || n > 12 || k < 4 || k > 10) return 1;
  for (int r = 1; r <= n; r++)
    for (int c = 1; c <= n; c++)
      if (scanf("%d", &colour[r][c]) != 1) return 1;
  for (int id = 0; id < k; id++)
    if (scanf("%d %d %d", &piece[id].r, &piece[id].c, &piece[id].dir) != 3) return 1;
  printf("%d\n", solve(!strcmp(argv[1], "17780")));
}
