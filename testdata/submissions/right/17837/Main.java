import java.io.*;
import java.util.*;

public class Main {
  static final int[] STEP = {1, -1, -14, 14};
  static final List<List<Integer>> piles = new ArrayList<>();

  public static void main(String[] args) throws IOException {
    Scanner in = new Scanner(System.in);
    int n = in.nextInt(), k = in.nextInt();
    int[] color = new int[196], at = new int[k], way = new int[k];
    Arrays.fill(color, 2);
    for (int i = 0; i < 196; i++) piles.add(new ArrayList<>());
    for (int i = 0; i < n * n; i++) color[(i / n + 1) * 14 + i % n + 1] = in.nextInt();
    for (int p = 0; p < k; p++) {
      at[p] = in.nextInt() * 14 + in.nextInt();
      way[p] = in.nextInt() - 1;
      piles.get(at[p]).add(p);
    }
    for (int turn = 1; turn <= 1000; turn++) {
      for (int p = 0; p < k; p++) {
        if (color[at[p] + STEP[way[p]]] == 2) way[p] ^= 1;
        int to = at[p] + STEP[way[p]];
        if (color[to] == 2) continue;
        List<Integer> from = piles.get(at[p]), moving = from.subList(from.indexOf(p), from.size());
        if (color[to] == 1) Collections.reverse(moving);
        for (int q : moving) at[q] = to;
        piles.get(to).addAll(moving);
        moving.clear();
        if (piles.get(to).size() >= 4) {
          System.out.println(turn);
          System.exit(0);
        }
      }
    }
    System.out.println(-1);
  }
}
