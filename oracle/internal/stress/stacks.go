package stress

import (
	"slices"

	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

const (
	minField = problem.MinStacksSize
	maxField = problem.MaxStacksSize
)

// stacks makes games under one of the two sets of rules.
type stacks struct{ bottomOnly bool }

// Stacks returns the generator for a stacking game.
func Stacks(bottomOnly bool) *Generator {
	g := stacks{bottomOnly}
	return &Generator{
		Families: []Family{
			{"tiny", "4×4 boards with four or five pieces", minField, minField, 60, g.tiny},
			{"uniform", "any size, every cell and piece drawn evenly", minField, maxField, 20, g.uniform},
			{"sparse", "few coloured cells and few pieces", minField, maxField, 10, g.sparse},
			{"dense", "many pieces on a small board with much red", minField, maxField, 120, g.dense},
			{"largest", "12×12 boards with ten pieces", maxField, maxField, 10, g.largest},
			{"finishing", "games that end within the 1000 turns", minField, maxField, 120, g.finishing},
			{"blue-start", "games that end, with pieces that start on blue", minField, maxField, 40, g.blueStart},
			{"stuck", "no piece can ever move", minField, maxField, 2, g.stuck},
			{"last-piece", "piece 10 decides the answer", minField, maxField, 30, g.lastPiece},
			{"edge", "row or column 12 decides the answer", maxField, maxField, 6, g.edge},
			{"endings", "every way to end: onto white or red, straight or after either bounce, with 4, 5 or 6 pieces", minField, maxField, 0, g.ending},
			{"long", "games that end after turn 100", 7, maxField, 1, g.long},
			{"quiet", "long games in which no pieces meet for 100 turns or more", 9, maxField, 0, g.quiet},
			{"false-cycle", "games that end although their pieces come back to the same cells", minField, 6, 0, g.falseCycle},
			{"turn-limit", "games that end on turn 999, 1000, 1001 or 1002", minField, maxField, 0, g.turnLimit},
		},
		Mutate:       func(s *Source, c problem.Case) problem.Case { return s.mutateStacks(c.(problem.Stacks)) },
		Images:       images(symmetry.stacks),
		IsAffordable: func(problem.Case) bool { return true },
		minSize:      minField, maxSize: maxField,
		solve:      func(c problem.Case) int { return g.answer(c.(problem.Stacks)) },
		plain:      g.finishing,
		possible:   possibleTurn,
		withAnswer: g.withAnswer,
	}
}

func (g stacks) answer(c problem.Stacks) int {
	return optimized.EndTurn(c, g.bottomOnly, problem.MaxTurns)
}

func (g stacks) ends(c problem.Stacks) bool { return g.answer(c) > 0 }

// game returns k pieces on a board with so many percent of red and blue cells.
func (s *Source) game(n, k, red, blue int) problem.Stacks {
	c := problem.NewStacks(n)
	for _, row := range c.Board {
		for i := range row {
			if x := s.IntN(100); x < blue {
				row[i] = problem.Blue
			} else if x < blue+red {
				row[i] = problem.Red
			}
		}
	}
	c.Pieces = make([]problem.Piece, 0, k)
	for range k {
		c.Pieces = append(c.Pieces, s.freePiece(c))
	}
	return c
}

// freePiece returns a piece on a cell that has none.
func (s *Source) freePiece(c problem.Stacks) problem.Piece {
	for {
		p := problem.Piece{Row: s.IntN(c.Size()), Col: s.IntN(c.Size()), Dir: s.direction()}
		if !slices.ContainsFunc(c.Pieces, func(q problem.Piece) bool { return q.Row == p.Row && q.Col == p.Col }) {
			return p
		}
	}
}

func (s *Source) direction() problem.Direction { return problem.Right + problem.Direction(s.IntN(4)) }

func (s *Source) pieces(least int) int { return s.between(least, problem.MaxPieces) }

// lively returns a game with few enough blue cells for the pieces to meet.
func (s *Source) lively(n, k int) problem.Stacks {
	return s.game(n, k, s.between(10, 60), s.between(0, 18))
}

func (stacks) tiny(s *Source) problem.Case { return s.lively(minField, s.between(4, 5)) }

func (stacks) uniform(s *Source) problem.Case {
	return s.game(s.sizeIn(minField, maxField), s.pieces(problem.MinPieces), 33, 33)
}

func (stacks) sparse(s *Source) problem.Case {
	return s.game(s.sizeIn(minField, maxField), s.between(4, 6), s.between(0, 8), s.between(0, 4))
}

func (stacks) dense(s *Source) problem.Case {
	return s.game(s.sizeIn(minField, 6), s.pieces(7), s.between(30, 70), s.between(5, 25))
}

func (stacks) largest(s *Source) problem.Case { return s.lively(maxField, problem.MaxPieces) }

func (g stacks) finishing(s *Source) problem.Case {
	n := s.sizeIn(minField, s.between(minField, maxField))
	return until(10_000, func() problem.Stacks { return s.lively(n, s.pieces(problem.MinPieces)) }, g.ends)
}

func (g stacks) blueStart(s *Source) problem.Case {
	return until(10_000, func() problem.Stacks {
		c := s.lively(s.sizeIn(minField, 7), s.pieces(problem.MinPieces))
		for _, i := range s.Perm(len(c.Pieces))[:s.between(1, 4)] {
			c.Board[c.Pieces[i].Row][c.Pieces[i].Col] = problem.Blue
		}
		return c
	}, g.ends)
}

func (stacks) stuck(s *Source) problem.Case {
	c := s.game(s.sizeIn(minField, maxField), s.pieces(problem.MinPieces), 30, 10)
	for _, p := range c.Pieces {
		for _, step := range []int{-1, 1} {
			r, col := p.Row, p.Col+step
			if p.Dir == problem.Up || p.Dir == problem.Down {
				r, col = p.Row+step, p.Col
			}
			if min(r, col) >= 0 && max(r, col) < c.Size() {
				c.Board[r][col] = problem.Blue
			}
		}
	}
	return c
}

func (g stacks) lastPiece(s *Source) problem.Case {
	return until(10_000, func() problem.Stacks { return s.lively(s.sizeIn(minField, 8), problem.MaxPieces) },
		func(c problem.Stacks) bool {
			answer := g.answer(c)
			return answer > 0 && answer != g.answer(problem.Stacks{Board: c.Board, Pieces: c.Pieces[:len(c.Pieces)-1]})
		})
}

// edge gathers the pieces near the far corner, and keeps a game that would go
// otherwise if its last row, or in turn its last column, were blue.
func (g stacks) edge(s *Source) problem.Case {
	c := until(10_000, func() problem.Stacks {
		c, n := s.lively(maxField, 0), s.between(4, 7)
		for _, p := range s.game(n, s.pieces(7), 0, 0).Pieces {
			c.Pieces = append(c.Pieces, problem.Piece{Row: p.Row + maxField - n, Col: p.Col + maxField - n, Dir: p.Dir})
		}
		return c
	}, func(c problem.Stacks) bool {
		walled := c.Clone()
		walled.Board[maxField-1] = slices.Repeat([]problem.Color{problem.Blue}, maxField)
		answer := g.answer(c)
		return answer > 0 && answer != g.answer(walled)
	})
	if c == nil {
		return nil
	}
	return symmetry(s.index % 2 * 4).stacks(c.(problem.Stacks))
}

func (g stacks) ending(s *Source) problem.Case {
	onRed, bounce, height := s.index%2 == 1, s.index/2%3, 4+s.index/6%3
	return until(100_000, func() problem.Stacks {
		return s.game(s.sizeIn(minField, 5), s.pieces(8), 40, 15)
	}, func(c problem.Stacks) bool {
		if optimized.EndTurn(c, g.bottomOnly, 5*c.Size()) < 0 {
			return false
		}
		game := reference.NewGame(c, g.bottomOnly)
		for i := 0; ; i++ {
			if a := game.Act(i % len(c.Pieces)); a.Ends() {
				return a.Reversed == onRed && a.Height == height && a.HitWall == (bounce == 1) && a.HitBlue == (bounce == 2)
			}
		}
	})
}

func (s *Source) mutateStacks(c problem.Stacks) problem.Stacks {
	c = c.Clone()
	p, q := &c.Pieces[s.IntN(len(c.Pieces))], &c.Pieces[s.IntN(len(c.Pieces))]
	switch s.IntN(8) {
	case 0:
		p.Dir = s.direction()
	case 1, 2:
		*p = s.freePiece(c)
	case 3:
		*p, *q = *q, *p
	default:
		// A cell in line with a piece is the likeliest to be walked on.
		r, col := p.Row, s.IntN(c.Size())
		if p.Dir == problem.Up || p.Dir == problem.Down {
			r, col = col, p.Col
		}
		if s.chance(25) {
			r, col = s.IntN(c.Size()), s.IntN(c.Size())
		}
		if cell := &c.Board[r][col]; s.chance(12) {
			*cell = problem.Blue
		} else {
			*cell = []problem.Color{problem.Red, problem.White, problem.Color(s.IntN(2))}[*cell]
		}
	}
	return c
}
