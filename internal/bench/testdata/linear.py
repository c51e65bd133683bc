"""The largest sum of a run of numbers, in one pass."""
input()
best, current = -10**18, 0
for number in map(int, input().split()):
    current = max(current + number, number)
    best = max(best, current)
print(best)
