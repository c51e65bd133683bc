package stacks

import (
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

// A shape is what a random game is drawn to.
type shape struct {
	size, pieces int
	red, blue    int // percent of the cells
}

func randomGame(s *game.Source, want shape) problem.Stacks {
	c := problem.NewStacks(want.size)
	for _, row := range c.Board {
		for col := range row {
			switch percent := s.IntN(100); {
			case percent < want.blue:
				row[col] = problem.Blue
			case percent < want.blue+want.red:
				row[col] = problem.Red
			}
		}
	}
	c.Pieces = make([]problem.Piece, 0, want.pieces)
	for range want.pieces {
		c.Pieces = append(c.Pieces, freePiece(s, c))
	}
	return c
}

// lively returns a game with few enough blue cells for the pieces to meet.
func lively(s *game.Source, size, pieces int) problem.Stacks {
	return randomGame(s, shape{size: size, pieces: pieces, red: s.Between(10, 60), blue: s.Between(0, 18)})
}

// freePiece returns a piece on a cell that has none.
func freePiece(s *game.Source, c problem.Stacks) problem.Piece {
	for {
		p := problem.Piece{Row: s.IntN(c.Size()), Col: s.IntN(c.Size()), Dir: anyDirection(s)}
		if !isTaken(c, p) {
			return p
		}
	}
}

func anyDirection(s *game.Source) problem.Direction {
	return problem.Direction(s.Between(int(problem.Right), int(problem.Down)))
}

func anySize(s *game.Source) int { return s.SizeIn(minSize, maxSize) }

func anyCount(s *game.Source) int { return atLeast(s, problem.MinPieces) }

// atLeast returns a number of pieces.
func atLeast(s *game.Source, fewest int) int { return s.Between(fewest, problem.MaxPieces) }

// mutate returns c with one piece turned or moved, two swapped, or one cell repainted.
func mutate(s *game.Source, c problem.Stacks) problem.Stacks {
	c = c.Clone()
	p := &c.Pieces[s.IntN(len(c.Pieces))]
	other := &c.Pieces[s.IntN(len(c.Pieces))]
	switch s.IntN(8) { // half of the changes are to the board
	case 0:
		p.Dir = anyDirection(s)
	case 1, 2:
		*p = freePiece(s, c)
	case 3:
		*p, *other = *other, *p
	default:
		at := likelyCell(s, *p, c.Size())
		c.Board[at.row][at.col] = repainted(s, c.Board[at.row][at.col])
	}
	return c
}

// likelyCell mostly returns a cell in line with p, which is the likeliest to be walked on.
func likelyCell(s *game.Source, p problem.Piece, size int) cell {
	along := s.IntN(size)
	switch {
	case s.Chance(25):
		return cell{s.IntN(size), s.IntN(size)}
	case isVertical(p.Dir):
		return cell{along, p.Col}
	default:
		return cell{p.Row, along}
	}
}

// repainted is now and then blue, and otherwise white or red and not the old colour.
func repainted(s *game.Source, old problem.Color) problem.Color {
	if s.Chance(12) {
		return problem.Blue
	}
	whiteOrRed := problem.Color(s.IntN(2))
	switch old {
	case problem.White:
		return problem.Red
	case problem.Red:
		return problem.White
	default:
		return whiteOrRed
	}
}
