package stacks

import (
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

// A shape holds the parameters of a random game.
type shape struct {
	size, pieces int
	red, blue    int // percent of the cells
}

func randomGame(rng *game.Random, want shape) problem.Stacks {
	c := problem.NewStacks(want.size)
	for _, row := range c.Board {
		for col := range row {
			switch percent := rng.IntN(100); {
			case percent < want.blue:
				row[col] = problem.Blue
			case percent < want.blue+want.red:
				row[col] = problem.Red
			}
		}
	}
	c.Pieces = make([]problem.Piece, 0, want.pieces)
	for range want.pieces {
		c.Pieces = append(c.Pieces, freePiece(rng, c))
	}
	return c
}

// withFewBlue returns a game with few enough blue cells for the pieces to meet.
func withFewBlue(rng *game.Random, size, pieces int) problem.Stacks {
	return randomGame(rng, shape{size: size, pieces: pieces, red: rng.Between(10, 60), blue: rng.Between(0, 18)})
}

// freePiece returns a piece on a cell that has none.
func freePiece(rng *game.Random, c problem.Stacks) problem.Piece {
	for {
		p := problem.Piece{Row: rng.IntN(c.Size()), Col: rng.IntN(c.Size()), Dir: anyDirection(rng)}
		if !isTaken(c, p) {
			return p
		}
	}
}

func anyDirection(rng *game.Random) problem.Direction {
	return problem.Direction(rng.Between(int(problem.Right), int(problem.Down)))
}

func anySize(rng *game.Random) int { return rng.SizeIn(minSize, maxSize) }

func anyCount(rng *game.Random) int { return atLeast(rng, problem.MinPieces) }

// atLeast returns a random number of pieces, from minCount up.
func atLeast(rng *game.Random, minCount int) int { return rng.Between(minCount, problem.MaxPieces) }

// perturb returns c with one piece turned or moved, two swapped, or one cell repainted.
func perturb(rng *game.Random, c problem.Stacks) problem.Stacks {
	c = c.Clone()
	p := &c.Pieces[rng.IntN(len(c.Pieces))]
	other := &c.Pieces[rng.IntN(len(c.Pieces))]
	switch rng.IntN(8) { // half of the changes are to the board
	case 0:
		p.Dir = anyDirection(rng)
	case 1, 2:
		*p = freePiece(rng, c)
	case 3:
		*p, *other = *other, *p
	default:
		at := likelyCell(rng, *p, c.Size())
		c.Board[at.row][at.col] = repainted(rng, c.Board[at.row][at.col])
	}
	return c
}

// likelyCell mostly returns a cell in line with p, which is the likeliest to be walked on.
func likelyCell(rng *game.Random, p problem.Piece, size int) cell {
	along := rng.IntN(size)
	switch {
	case rng.Chance(25):
		return cell{rng.IntN(size), rng.IntN(size)}
	case isVertical(p.Dir):
		return cell{along, p.Col}
	default:
		return cell{p.Row, along}
	}
}

// repainted returns a new colour for a cell: now and then blue, and otherwise white or red.
func repainted(rng *game.Random, old problem.Color) problem.Color {
	if rng.Chance(12) {
		return problem.Blue
	}
	whiteOrRed := problem.Color(rng.IntN(2))
	switch old {
	case problem.White:
		return problem.Red
	case problem.Red:
		return problem.White
	default:
		return whiteOrRed
	}
}
