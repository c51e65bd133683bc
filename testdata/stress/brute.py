# The largest sum of one or more consecutive numbers, by trying them all.
n = int(input())
a = list(map(int, input().split()))
print(max(sum(a[start:end]) for start in range(n) for end in range(start + 1, n + 1)))
