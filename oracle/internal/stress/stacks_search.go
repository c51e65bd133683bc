package stress

import (
	"fmt"
	"slices"

	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

func possibleTurn(answer, _ int) error {
	if answer != -1 && (answer < 1 || answer > problem.MaxTurns) {
		return fmt.Errorf("no game has the answer %d (answers are turns from 1 to %d, or -1)", answer, problem.MaxTurns)
	}
	return nil
}

func (g stacks) withAnswer(s *Source, answer int) problem.Case {
	if answer == -1 {
		return until(10_000, func() problem.Stacks { return s.lively(s.sizeIn(minField, maxField), s.pieces(problem.MinPieces)) },
			func(c problem.Stacks) bool { return !g.ends(c) })
	}
	return g.endingIn(s, answer, answer)
}

func (g stacks) long(s *Source) problem.Case { return g.endingIn(s, 101, problem.MaxTurns) }

func (g stacks) turnLimit(s *Source) problem.Case {
	turn := problem.MaxTurns + []int{0, 1, -1, 2}[s.index%4]
	return g.endingIn(s, turn, turn)
}

func (g stacks) quiet(s *Source) problem.Case {
	for range 100 {
		c := search(s, goal{250, problem.MaxTurns, 4, 6}, g.endTurn)
		if c == nil || g.longestQuiet(c.(problem.Stacks)) >= 100 {
			return c
		}
	}
	return nil
}

// longestQuiet is the most turns in a row in which no piece lands on another, in
// a game that ends.
func (g stacks) longestQuiet(c problem.Stacks) (longest int) {
	game := reference.NewGame(c, g.bottomOnly)
	for turn, met := 1, 0; ; turn++ {
		for i := range c.Pieces {
			a := game.Act(i)
			if a.Height > len(a.Moved) {
				longest, met = max(longest, turn-met-1), turn
			}
			if a.Ends() {
				return longest
			}
		}
	}
}

// falseCycle finds a game that a careless test for repetition gives up on. The
// kinds, in turn: the pieces are back on their first cells; on the cells of the
// turn before; on earlier cells and facing as then, but stacked otherwise; on
// earlier cells, but facing otherwise.
func (g stacks) falseCycle(s *Source) problem.Case {
	return until(1_000_000, func() problem.Stacks {
		return s.game(s.sizeIn(minField, minField), s.between(4, 5), s.between(10, 60), s.between(15, 45))
	}, func(c problem.Stacks) bool {
		turns := g.endTurn(c, 100)
		if turns < 3 {
			return false
		}
		game, history := reference.NewGame(c, g.bottomOnly), [][]problem.Piece{c.Pieces}
		for range turns - 1 {
			for i := range c.Pieces {
				game.Act(i)
			}
			now := game.Pieces()
			for turn, then := range history {
				sameCells := slices.EqualFunc(now, then, func(a, b problem.Piece) bool { return a.Row == b.Row && a.Col == b.Col })
				if sameCells && [...]bool{turn == 0, turn == len(history)-1, slices.Equal(now, then), !slices.Equal(now, then)}[s.index%4] {
					return true
				}
			}
			history = append(history, now)
		}
		return false
	})
}

func (g stacks) endingIn(s *Source, first, last int) problem.Case {
	return search(s, goal{first, last, 7, problem.MaxPieces}, g.endTurn)
}

func (g stacks) endTurn(c problem.Stacks, limit int) int {
	return optimized.EndTurn(c, g.bottomOnly, limit)
}

// EndingOn searches for a game that ends on the given turn under the rules that
// endTurn plays by. It returns nil if it gives up.
func EndingOn(s *Source, turn int, endTurn func(c problem.Stacks, limit int) int) problem.Case {
	return search(s, goal{turn, turn, 7, problem.MaxPieces}, endTurn)
}

// A goal is a range of last turns and a range of piece counts.
type goal struct{ first, last, fewest, most int }

func (o goal) distance(turn int) int {
	if turn < 0 {
		return 1 << 20
	}
	return max(o.first-turn, turn-o.last, 0)
}

// search walks among games that end near the goal, and takes a step back now and
// then, since one changed cell can move the end by hundreds of turns. A game that
// just misses is also tried from an earlier or a later start.
func search(s *Source, o goal, endTurn func(c problem.Stacks, limit int) int) problem.Case {
	limit := min(2*o.last+20, o.last+300)
	for range 60 {
		n := s.sizeIn(min(minField+o.first/25, maxField), maxField)
		c := s.game(n, s.between(o.fewest, o.most), s.between(20, 45), s.between(0, 5))
		turn := endTurn(c, limit)
		for i := 0; i < 12_000 && o.distance(turn) > 0; i++ {
			next := s.mutateStacks(c)
			nextTurn := endTurn(next, limit)
			if off := nextTurn - o.last; nextTurn > 0 && nextTurn != turn && max(off, -off) < 80 {
				if moved := shift(next, off); moved.Validate() == nil && endTurn(moved, limit) == o.last {
					return moved
				}
			}
			if o.distance(nextTurn) <= o.distance(turn)+s.IntN(1+o.first/6) {
				c, turn = next, nextTurn
			}
			if i == 2000 && o.distance(turn) > o.first*2/3+10 {
				break // a poor start
			}
		}
		if o.distance(turn) == 0 {
			return c
		}
	}
	return nil
}

// shift returns the game started so many turns later, or earlier if that is
// negative, supposing that no pieces meet in between. A piece alone walks to and
// fro, so its past is its future with its direction reversed.
func shift(c problem.Stacks, turns int) problem.Stacks {
	pieces := slices.Clone(c.Pieces)
	for i := range pieces {
		p := &pieces[i]
		if turns < 0 {
			p.Dir = reverse(p.Dir)
		}
		for range max(turns, -turns) {
			if !step(c, p) {
				p.Dir = reverse(p.Dir)
				step(c, p)
			}
		}
		if turns < 0 {
			p.Dir = reverse(p.Dir)
		}
	}
	return problem.Stacks{Board: c.Board, Pieces: pieces}
}

func reverse(d problem.Direction) problem.Direction { return symmetry(3).direction(d) }

// step moves a lone piece ahead, and reports false if it cannot.
func step(c problem.Stacks, p *problem.Piece) bool {
	row, col := p.Row+[...]int{0, 0, -1, 1}[p.Dir-problem.Right], p.Col+[...]int{1, -1, 0, 0}[p.Dir-problem.Right]
	if min(row, col) < 0 || max(row, col) >= c.Size() || c.Board[row][col] == problem.Blue {
		return false
	}
	p.Row, p.Col = row, col
	return true
}
