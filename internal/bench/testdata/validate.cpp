// Checks the arrays of generate.cpp.
#include <cstdio>
#include <cstdlib>

int main() {
  for (int n; scanf("%d", &n) == 1;) {
    if (n != 200000) return 1;
    for (long long number; n > 0; n--) {
      if (scanf("%lld", &number) != 1 || llabs(number) > 1000000000) return 1;
    }
  }
}
