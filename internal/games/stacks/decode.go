package stacks

import (
	"slices"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

// decodedColors has each colour at its own number. Blue is rare, as pieces seldom
// meet on a board that is a third blue.
var decodedColors = [...]problem.Color{
	problem.White, problem.Red, problem.Blue, problem.White, problem.Red, problem.White, problem.Red, problem.White,
}

// A transform turns a game into an edge case. It may change c in place.
type transform func(t *engine.Tape, c problem.Stacks) problem.Stacks

// transforms are chosen by the bytes after a case, which change whenever the fuzzer adds
// or drops a byte before them. So a seed's game on a small board with few pieces is also
// tried with piece 10, in row and column 12, and in each direction.
var transforms = []transform{crowd, addPieces, startOnBlue, blockOne, turnOver, enlarge}

// decode reads N, K, the pieces, the cells, and whether to apply each transform.
func decode(t *engine.Tape) problem.Stacks {
	c := problem.NewStacks(t.Between(minSize, maxSize))
	for range t.Between(problem.MinPieces, problem.MaxPieces) {
		c.Pieces = append(c.Pieces, decodePiece(t, c))
	}
	for _, row := range c.Board {
		for col := range row {
			row[col] = decodedColors[t.Between(0, len(decodedColors)-1)]
		}
	}
	for _, apply := range transforms {
		if t.Between(0, 1) == 1 {
			c = apply(t, c)
		}
	}
	return c
}

func encode(c problem.Stacks) []byte {
	data := []byte{byte(c.Size() - minSize), byte(len(c.Pieces) - problem.MinPieces)}
	for _, p := range c.Pieces {
		data = append(data, byte(p.Row), byte(p.Col), byte(p.Dir-problem.Right))
	}
	for _, color := range slices.Concat(c.Board...) {
		data = append(data, byte(color))
	}
	noTransforms := make([]byte, len(transforms))
	return append(data, noTransforms...)
}

// decodePiece reads a piece, and moves it on in reading order to a cell that is free.
func decodePiece(t *engine.Tape, c problem.Stacks) problem.Piece {
	size := c.Size()
	p := problem.Piece{
		Row: t.Between(0, size-1),
		Col: t.Between(0, size-1),
		Dir: problem.Direction(t.Between(int(problem.Right), int(problem.Down))),
	}
	for isTaken(c, p) {
		p.Col = (p.Col + 1) % size
		if p.Col == 0 {
			p.Row = (p.Row + 1) % size
		}
	}
	return p
}

// crowd puts the pieces anew in the far corner, where they meet soon.
func crowd(t *engine.Tape, c problem.Stacks) problem.Stacks {
	corner := problem.NewStacks(minSize)
	for range c.Pieces {
		corner.Pieces = append(corner.Pieces, decodePiece(t, corner))
	}
	c.Pieces = intoFarCorner(corner, c.Size())
	return c
}

// addPieces adds pieces until there are ten. The new ones act first, so the old ones get the highest numbers.
func addPieces(t *engine.Tape, c problem.Stacks) problem.Stacks {
	for len(c.Pieces) < problem.MaxPieces {
		c.Pieces = slices.Insert(c.Pieces, 0, decodePiece(t, c))
	}
	return c
}

func startOnBlue(t *engine.Tape, c problem.Stacks) problem.Stacks {
	p := c.Pieces[t.Between(0, len(c.Pieces)-1)]
	c.Board[p.Row][p.Col] = problem.Blue
	return c
}

func blockOne(t *engine.Tape, c problem.Stacks) problem.Stacks {
	block(c.Board, c.Pieces[t.Between(0, len(c.Pieces)-1)])
	return c
}

func turnOver(t *engine.Tape, c problem.Stacks) problem.Stacks {
	return image(game.Symmetry(t.Between(0, int(game.Symmetries)-1)), c)
}

// enlarge moves the game to the far corner of the largest board. The rest is blue,
// so it goes as before.
func enlarge(_ *engine.Tape, c problem.Stacks) problem.Stacks {
	large := problem.Stacks{Pieces: intoFarCorner(c, maxSize)}
	margin := maxSize - c.Size()
	for range margin {
		large.Board = append(large.Board, blueCells(maxSize))
	}
	for _, row := range c.Board {
		large.Board = append(large.Board, slices.Concat(blueCells(margin), row))
	}
	return large
}
