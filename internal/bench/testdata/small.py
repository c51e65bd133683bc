"""Prints a small array: small.py SEED."""
import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 10)
print(n)
print(*(random.randint(-100, 100) for _ in range(n)))
