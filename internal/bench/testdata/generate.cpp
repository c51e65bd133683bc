// Prints arrays of 200,000 numbers: generate COUNT.
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int, char **argv) {
  const int n = 200000;
  std::mt19937 random(1);
  std::uniform_int_distribution<int> number(-1000000000, 1000000000);
  for (int left = atoi(argv[1]); left > 0; left--) {
    printf("%d\n", n);
    for (int i = 1; i <= n; i++) printf("%d%c", number(random), i < n ? ' ' : '\n');
  }
}
