// The largest sum of a run of numbers, by trying every run.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
  int n;
  std::cin >> n;
  std::vector<long long> numbers(n);
  for (auto &number : numbers) std::cin >> number;
  long long best = -2e18;
  for (int start = 0; start < n; start++) {
    long long sum = 0;
    for (int end = start; end < n; end++) {
      sum += numbers[end];
      best = std::max(best, sum);
    }
  }
  std::cout << best << "\n";
}
