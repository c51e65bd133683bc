package suite

import (
	"fmt"
	"maps"
	"slices"

	"github.com/refute/refute/oracle/internal/fault"
	"github.com/refute/refute/oracle/internal/play"
	"github.com/refute/refute/oracle/internal/stress"
	"github.com/refute/refute/problem"
)

// Stacks plans for a stacking game.
func (b *Builder) Stacks(bottomOnly bool) Plan {
	limits := b.draw(4*Witnesses, "turn-limit", 0, 0)
	for size, found := problem.MinStacksSize, 0; found < 2; size++ {
		small := b.draw(12, "turn-limit", size, 0)
		limits = append(limits, small...)
		for _, turn := range []int{problem.MaxTurns, -1} {
			if slices.ContainsFunc(small, func(e *Entry) bool { return e.Answer == turn }) {
				found++
			}
		}
	}
	endings := b.draw(180, "endings", 0, 0)
	pool := interleave(b.draw(3000, "tiny", 0, 0), b.draw(1500, "dense", 0, 0), b.draw(1000, "finishing", 0, 0),
		b.draw(300, "blue-start", 0, 0), endings, limits)

	// A fault together with a wrong turn limit shows only in a game that, played
	// with the fault, ends near the limit.
	nearLimit := func(f *fault.Fault, v fault.Variant) (entries []*Entry) {
		if f.Onto != nil {
			return nil
		}
		endTurn := fault.EndTurn(v.Model)
		for _, past := range []int{0, 1, -1, 2, 0, 1} {
			turn := problem.MaxTurns + past
			i := slices.IndexFunc(limits, func(e *Entry) bool {
				return !slices.Contains(entries, e) && endTurn(e.Case.(problem.Stacks), turn) == turn
			})
			if i >= 0 {
				entries = append(entries, limits[i])
			} else if c := stress.EndingOn(b.source("fault-limit", 0), turn, endTurn); c != nil {
				entries = append(entries, b.entry("turn-limit", c))
			}
		}
		return entries
	}

	return Plan{
		first: b.draw(1, "", problem.MinStacksSize, 2)[0], pool: pool, cheap: problem.MaxStacksSize,
		required: slices.Concat(limits[:8], b.draw(1, "stuck", problem.MinStacksSize, 0), b.draw(2, "", 0, 1), b.draw(2, "", 0, -1),
			b.draw(4, "quiet", 0, 0), b.draw(3, "long", 0, 0), b.draw(4, "edge", 0, 0), b.draw(2, "last-piece", 0, 0),
			b.draw(2, "blue-start", 0, 0), endings[:18], b.draw(1, "stuck", 0, 0), b.draw(2, "tiny", 0, 0), b.draw(1, "uniform", 0, 0),
			b.draw(1, "sparse", 0, 0), b.draw(1, "dense", 0, 0), b.draw(1, "largest", 0, 0), b.draw(1, "finishing", 0, 0)),
		varied: slices.Concat(pool[:3000], b.draw(300, "edge", 0, 0)),
		traits: func(e *Entry) []string { return events(e, bottomOnly) },
		extras: nearLimit,
	}
}

// events names the kinds of move in a game that ends. A move soon before the end
// has had no time to matter, so only the last move and the earlier ones count.
func events(e *Entry, bottomOnly bool) []string {
	if e.Answer < 0 {
		return []string{}
	}
	start, seen := e.Case.(problem.Stacks), map[string]bool{}
	add := func(parts ...any) { seen[fmt.Sprintln(parts...)] = true }
	steps := play.Turns(start, bottomOnly)
	for i, s := range steps[1:] {
		a, from, level := s.Action, steps[i].Pieces[s.Piece], steps[i].Levels[s.Piece]
		on, n := start.Board[from.Row][from.Col], start.Size()
		switch {
		case s.Over:
			add("last piece", s.Piece, s.Piece == len(start.Pieces)-1)
			add("last move", len(a.Moved), a.Height, a.Reversed, level)
			add("last way", from.Dir, a.HitWall, a.HitBlue, a.Reversed)
			add("last cell", s.Pieces[s.Piece].Row == n-1, s.Pieces[s.Piece].Col == n-1, s.Pieces[s.Piece].Row == 0, s.Pieces[s.Piece].Col == 0, n == problem.MaxStacksSize)
			add("counts", len(start.Pieces), min(s.Turn, 4))
			add("size", n)
		case !a.Waited && s.Turn+3 <= e.Answer:
			add("way", from.Dir, a.HitWall, a.HitBlue, a.Reversed, min(len(a.Moved), 2), on == problem.Blue)
			add("stack", len(a.Moved), a.Height, level, a.Reversed, a.HitWall || a.HitBlue, on)
		}
	}
	return slices.Sorted(maps.Keys(seen))
}
