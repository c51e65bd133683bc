package suite

import (
	"fmt"
	"slices"
	"strings"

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

	plan := Plan{
		first: b.draw(1, "", problem.MinStacksSize, 2)[0], pool: pool, cheap: problem.MaxStacksSize,
		required: slices.Concat(limits[:8], b.draw(1, "stuck", problem.MinStacksSize, 0), b.draw(2, "", 0, 1), b.draw(2, "", 0, -1),
			b.draw(4, "quiet", 0, 0), b.draw(8, "false-cycle", 0, 0), b.draw(2, "long", 0, 0), b.draw(4, "edge", 0, 0), b.draw(2, "last-piece", 0, 0),
			b.draw(2, "blue-start", 0, 0), endings[:18], b.draw(1, "stuck", 0, 0), b.draw(2, "tiny", 0, 0), b.draw(1, "uniform", 0, 0),
			b.draw(1, "sparse", 0, 0), b.draw(1, "dense", 0, 0), b.draw(1, "largest", 0, 0), b.draw(1, "finishing", 0, 0)),
		varied: slices.Concat(pool[:3000], b.draw(300, "edge", 0, 0), b.draw(1000, "blue-start", 4, 0)),
		traits: func(e *Entry) []string { return events(e, bottomOnly) },
		extras: nearLimit,
	}
	// The way a blocked piece faces seldom matters. Games where it does are sifted out
	// of many and varied, so that each kind of block is among them.
	if i := slices.IndexFunc(b.Faults, func(f fault.Fault) bool { return f.ID == "blocked-turns-back" }); i >= 0 {
		v := b.Faults[i].Variants[0]
		sifted := b.witnesses(v, 2000, b.draw(150_000, "dense", 4, 0))
		for _, e := range sifted[:min(len(sifted), 400)] {
			sifted = append(sifted, b.wander(v, e))
		}
		blocks := map[*Entry][]string{}
		for _, e := range sifted {
			blocks[e] = slices.DeleteFunc(events(e, bottomOnly), func(name string) bool {
				return !strings.HasPrefix(name, "[3 2 3") && !strings.HasPrefix(name, "[3 3 2") && !strings.HasPrefix(name, "[3 2 2")
			})
		}
		plan.required = append(plan.required, cover(nil, sifted, func(e *Entry) []string { return blocks[e] }, 1, 4)...)
	}
	return plan
}

// events names how a game ends, and the slips that would make it end otherwise.
// A long game costs a submission more than it adds.
func events(e *Entry, bottomOnly bool) []string {
	if e.Answer < 0 || e.Answer > 200 {
		return []string{}
	}
	start := e.Case.(problem.Stacks)
	steps, n := play.Turns(start, bottomOnly), start.Size()
	before, last := steps[len(steps)-2], steps[len(steps)-1]
	a, at := last.Action, last.Pieces[last.Piece]
	slips := fault.Decisive(start, bottomOnly)
	for _, slip := range slips {
		if strings.HasPrefix(slip, "[3 ") { // a slip in every direction is the likeliest, so it counts for more
			slips = append(slips, slip+"'", slip+"''", slip+"'''")
		}
	}
	return append(slips,
		fmt.Sprintln("last piece", last.Piece, last.Piece == len(start.Pieces)-1),
		fmt.Sprintln("last move", len(a.Moved), a.Height, a.Reversed, before.Levels[last.Piece]),
		fmt.Sprintln("last way", before.Pieces[last.Piece].Dir, a.HitWall, a.HitBlue, a.Reversed),
		fmt.Sprintln("last cell", at.Row == n-1, at.Col == n-1, at.Row == 0, at.Col == 0, n == problem.MaxStacksSize),
		fmt.Sprintln("counts", len(start.Pieces), min(last.Turn, 4)),
		fmt.Sprintln("size", n))
}
