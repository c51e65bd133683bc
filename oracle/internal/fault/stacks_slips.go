package fault

import (
	"fmt"
	"slices"

	"github.com/refute/refute/problem"
)

// A slip is a mistake in one action.
type slip int

const (
	noSlip    slip = iota
	skips          // the piece does nothing
	turnsBack      // it ends up facing the other way
	misreads       // it takes red for white, or white for red
)

// A situation is one aspect of an action, such as "blue ahead, the wall behind".
type situation [6]int

// situations describes what piece i is about to do: where it is going, what it
// carries onto what, how often it has been moved in this turn, and what lies that
// way whatever the direction.
func (g *stackGame) situations(i int) [4]situation {
	const wall = 3
	p, level := &g.pieces[i], g.level(i)
	look := func(d problem.Direction) (kind, below int) {
		row, col, color, off := g.ahead(p, d)
		if off {
			return wall, 0
		}
		return int(color), int(g.cells[row][col].height)
	}
	first, below := look(p.Dir)
	last := first
	if first >= int(problem.Blue) {
		last, below = look(reversed(p.Dir))
	}
	onBlue, bounces := int(g.board[p.Row][p.Col]/problem.Blue), first/int(problem.Blue)
	return [4]situation{
		{0, int(p.Dir), first, last, onBlue},
		{1, int(g.pileOf(i).height), level, below, min(last, 2), bounces},
		{2, g.moves[i]},
		{3, first, last},
	}
}

// Decisive names each situation in a game, and each slip, such that making that
// slip in that situation changes the answer.
func Decisive(start problem.Stacks, bottomOnly bool) (names []string) {
	var met []situation
	r := stackRules{bottomOnly: bottomOnly, slips: func(all [4]situation) slip {
		for _, s := range all {
			if !slices.Contains(met, s) {
				met = append(met, s)
			}
		}
		return noSlip
	}}
	answer := r.run(start, problem.MaxTurns, nil)
	for _, s := range met {
		for mistake := skips; mistake <= misreads; mistake++ {
			r.slips = func(all [4]situation) slip {
				if all[s[0]] == s {
					return mistake
				}
				return noSlip
			}
			if r.run(start, answer, nil) != answer {
				names = append(names, fmt.Sprint(s, mistake))
			}
		}
	}
	return names
}
