import java.util.Scanner;

public class Main {
  static int n, best;

  static void search(int[][] board, int left) {
    for (int[] row : board) for (int tile : row) best = Math.max(best, tile);
    for (int way = 0; way < 4 && left > 0; way++) {
      int[][] turned = new int[n][n], slid = new int[n][n];
      for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) turned[c][n - 1 - r] = board[r][c];
      board = turned;
      for (int r = 0; r < n; r++) {
        int count = 0;
        boolean merged = false;
        for (int tile : board[r]) {
          if (tile == 0) continue;
          merged = count > 0 && slid[r][count - 1] == tile && !merged;
          if (merged) slid[r][count - 1] *= 2;
          else slid[r][count++] = tile;
        }
      }
      search(slid, left - 1);
    }
  }

  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    n = in.nextInt();
    int[][] board = new int[n][n];
    for (int i = 0; i < n * n; i++) board[i / n][i % n] = in.nextInt();
    search(board, 5);
    System.out.println(best);
  }
}
