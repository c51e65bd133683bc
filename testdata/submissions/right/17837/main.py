import sys

STEPS = [(0, 1), (0, -1), (-1, 0), (1, 0)]


def main() -> int:
    n, k = map(int, sys.stdin.readline().split())
    wall = [[2] * (n + 2)]
    color = wall + [[2, *map(int, sys.stdin.readline().split()), 2] for _ in range(n)] + wall
    piles: list[list[list[int]]] = [[[] for _ in range(n + 2)] for _ in range(n + 2)]
    pieces = []
    for p in range(k):
        r, c, d = map(int, sys.stdin.readline().split())
        pieces.append([r, c, d - 1])
        piles[r][c].append(p)
    for turn in range(1, 1001):
        for p, piece in enumerate(pieces):
            r, c, d = piece
            if color[r + STEPS[d][0]][c + STEPS[d][1]] == 2:
                d = piece[2] = d ^ 1
            nr, nc = r + STEPS[d][0], c + STEPS[d][1]
            if color[nr][nc] == 2:
                continue
            level = piles[r][c].index(p)
            moving = piles[r][c][level:]
            del piles[r][c][level:]
            piles[nr][nc] += moving[::-1] if color[nr][nc] else moving
            for q in moving:
                pieces[q][:2] = nr, nc
            if len(piles[nr][nc]) >= 4:
                return turn
    return -1


print(main())
