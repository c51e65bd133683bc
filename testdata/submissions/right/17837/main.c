#include <stdio.h>

int n, k, color[14][14], height[14][14], pile[14][14][10], row[10], col[10], way[10];
int dr[] = {0, 0, -1, 1}, dc[] = {1, -1, 0, 0};

int play(void) {
  for (int turn = 1; turn <= 1000; turn++)
    for (int p = 0; p < k; p++) {
      int r = row[p], c = col[p], level = 0;
      if (color[r + dr[way[p]]][c + dc[way[p]]] == 2) way[p] ^= 1;
      int nr = r + dr[way[p]], nc = c + dc[way[p]];
      if (color[nr][nc] == 2) continue;
      while (pile[r][c][level] != p) level++;
      for (int i = level; i < height[r][c]; i++) {
        int q = pile[r][c][color[nr][nc] ? height[r][c] - 1 - (i - level) : i];
        pile[nr][nc][height[nr][nc]++] = q;
        row[q] = nr, col[q] = nc;
      }
      height[r][c] = level;
      if (height[nr][nc] >= 4) return turn;
    }
  return -1;
}

int main(void) {
  if (scanf("%d %d", &n, &k) != 2) return 1;
  for (int r = 0; r <= n + 1; r++)
    for (int c = 0; c <= n + 1; c++)
      if (r < 1 || r > n || c < 1 || c > n || scanf("%d", &color[r][c]) != 1) color[r][c] = 2;
  for (int p = 0; p < k && scanf("%d %d %d", row + p, col + p, way + p) == 3; p++) {
    way[p]--;
    pile[row[p]][col[p]][height[row[p]][col[p]]++] = p;
  }
  printf("%d\n", play());
  return 0;
}
