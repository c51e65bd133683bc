// The largest sum of a run of numbers, in one pass.
#include <algorithm>
#include <iostream>

int main() {
  int n;
  std::cin >> n;
  long long best = -2e18, current = 0;
  for (int i = 0; i < n; i++) {
    long long number;
    std::cin >> number;
    current = std::max(current + number, number);
    best = std::max(best, current);
  }
  std::cout << best << "\n";
}
