# The largest sum of one or more consecutive numbers, with a planted fault.
n = int(input())
a = list(map(int, input().split()))
best = run = a[0]
for x in a[1:]:
    run = max(run + x, 0)
    best = max(best, run)
print(best)
