import copy
import sys


def slide(board: list[list[int]]) -> list[list[int]]:
    board = copy.deepcopy(board)
    for row in board:
        out: list[int] = []
        merged = False
        for tile in row:
            if tile and out and out[-1] == tile and not merged:
                out[-1] *= 2
                merged = True
            elif tile:
                out.append(tile)
                merged = False
        row[:] = out + [0] * (len(row) - len(out))
    return board


def search(board: list[list[int]], left: int) -> int:
    best = max(map(max, board))
    for _ in range(4 if left else 0):
        board = [list(row) for row in zip(*board[::-1])]
        best = max(best, search(slide(board), left - 1))
    return best


n = int(sys.stdin.readline())
print(search([list(map(int, sys.stdin.readline().split())) for _ in range(n)], 5))
