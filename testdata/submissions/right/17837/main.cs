using System;
using System.Collections.Generic;
using System.Linq;

class Game {
  static readonly int[] Step = {1, -1, -14, 14};

  static int Play(Queue<int> input) {
    int n = input.Dequeue(), k = input.Dequeue();
    var color = Enumerable.Repeat(2, 196).ToArray();
    var piles = color.Select(_ => new List<int>()).ToArray();
    int[] at = new int[k], way = new int[k];
    for (int i = 0; i < n * n; i++) color[(i / n + 1) * 14 + i % n + 1] = input.Dequeue();
    for (int p = 0; p < k; p++) {
      at[p] = input.Dequeue() * 14 + input.Dequeue();
      way[p] = input.Dequeue() - 1;
      piles[at[p]].Add(p);
    }
    for (int turn = 1; turn <= 1000; turn++) {
      for (int p = 0; p < k; p++) {
        if (color[at[p] + Step[way[p]]] == 2) way[p] ^= 1;
        int to = at[p] + Step[way[p]];
        if (color[to] == 2) continue;
        var pile = piles[at[p]];
        var moving = pile.Skip(pile.IndexOf(p)).ToList();
        pile.RemoveRange(pile.Count - moving.Count, moving.Count);
        if (color[to] == 1) moving.Reverse();
        foreach (int q in moving) at[q] = to;
        piles[to].AddRange(moving);
        if (piles[to].Count >= 4) return turn;
      }
    }
    return -1;
  }

  static void Main() {
    var words = Console.In.ReadToEnd().Split(new[] {' ', '\n'}, StringSplitOptions.RemoveEmptyEntries);
    Console.WriteLine(Play(new Queue<int>(words.Select(int.Parse))));
  }
}
