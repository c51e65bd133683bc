package stacks

import (
	"fmt"
	"slices"

	"github.com/refute/refute/internal/diagnose"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

type (
	builder = game.Builder[problem.Stacks]
	entry   = game.Entry[problem.Stacks]
)

// plan says what the suite is chosen from. Each draw from a family goes on where the
// one before it stopped, so their order is part of the result.
func (r ruleSet) plan(b *builder) game.Plan[problem.Stacks] {
	draw := func(count int, family string) []*entry { return b.Draw(count, family, game.AnySize) }

	atLimit := drawAtLimit(b)
	endings := draw(10*len(allEndings()), "endings")
	pool := game.Interleave(
		draw(3000, "tiny"), draw(1500, "dense"), draw(1000, "finishing"), draw(300, "blue-start"), endings, atLimit)
	const easyAnswer = 2
	first := b.DrawAnswer(1, easyAnswer, minSize)[0]
	required := slices.Concat(
		atLimit[:2*len(turnsAtLimit)],
		b.Draw(1, "stuck", minSize),
		b.DrawAnswer(2, 1, game.AnySize),
		b.DrawAnswer(2, never, game.AnySize),
		draw(4, "quiet"),
		draw(2*len(falseCycles), "false-cycle"),
		draw(2, "long"),
		draw(4, "edge"),
		draw(2, "last-piece"),
		draw(2, "blue-start"),
		endings[:len(allEndings())],
		draw(1, "stuck"),
		draw(2, "tiny"),
		draw(1, "uniform"),
		draw(1, "sparse"),
		draw(1, "dense"),
		draw(1, "largest"),
		draw(1, "finishing"),
	)
	if !r.bottomOnly {
		required = append(required, r.eachBlock(b)...)
	}
	return game.Plan[problem.Stacks]{
		First:     first,
		Pool:      pool,
		Required:  required,
		Varied:    slices.Concat(pool[:3000], draw(300, "edge"), b.Draw(1000, "blue-start", minSize)),
		Spare:     slices.Concat(draw(2*diagnose.Witnesses, "stuck"), b.Draw(20_000, "dense", minSize)),
		Traits:    r.traits,
		Extras:    func(f *fault, v variant) []*entry { return limitProbes(b, atLimit, f, v) },
		CheapSize: maxSize,
	}
}

// drawAtLimit returns games that end around the last turn: enough to be probes, and
// then some on the smallest boards on which they can be found.
func drawAtLimit(b *builder) []*entry {
	entries := b.Draw(len(turnsAtLimit)*diagnose.Witnesses, "turn-limit", game.AnySize)
	answers := []int{problem.MaxTurns, never}
	for size, found := minSize, 0; found < len(answers); size++ {
		small := b.Draw(3*len(turnsAtLimit), "turn-limit", size)
		entries = append(entries, small...)
		for _, answer := range answers {
			if slices.ContainsFunc(small, func(e *entry) bool { return e.Answer == answer }) {
				found++
			}
		}
	}
	return entries
}

// limitProbes returns games that end around the last turn when played with a fault.
// Only those show whether a wrong limit comes on top of it.
func limitProbes(b *builder, atLimit []*entry, f *fault, v variant) (probes []*entry) {
	if f.Onto != nil {
		return nil // it is a wrong limit itself
	}
	m := v.Model.(*model)
	if f.Alone {
		return lastInTime(b, m)
	}
	endTurn := m.endTurn
	mostTelling := turnsAtLimit[:2]
	for _, turn := range slices.Concat(turnsAtLimit, mostTelling) {
		i := slices.IndexFunc(atLimit, func(e *entry) bool {
			return !slices.Contains(probes, e) && endTurn(e.Case, turn) == turn
		})
		if i >= 0 {
			probes = append(probes, atLimit[i])
			continue
		}
		source := b.Source("fault-limit", game.AnySize)
		if c, found := endingIn(turn, turn, endTurn).search(source); found {
			probes = append(probes, b.Entry("turn-limit", c))
		}
	}
	return probes
}

// lastInTime returns games that a model with a low limit only just gets right. They
// tell it from a program that gives up on long games for another reason.
func lastInTime(b *builder, m *model) []*entry {
	const games = 3
	if m.extraTurns >= 0 {
		return nil
	}
	return b.DrawAnswer(games, problem.MaxTurns+m.extraTurns, game.AnySize)
}

// eachBlock returns games that are decided by the way a blocked piece faces, for
// each kind of block. That seldom matters, so they are sifted out of many, and varied.
func (r ruleSet) eachBlock(b *builder) []*entry {
	const drawn, maxSifted, maxVaried, maxChosen = 150_000, 2000, 400, 4
	v := r.blockedTurnsBack().Variants[0]
	sifted := b.Witnesses(v, maxSifted, b.Draw(drawn, "dense", minSize))
	for _, e := range sifted[:min(len(sifted), maxVaried)] {
		sifted = append(sifted, b.Wander(v, e))
	}
	blocks := game.Remembered(r.blockTraits)
	return game.Cover(nil, sifted, game.Coverage[problem.Stacks]{Traits: blocks, Times: 1, Limit: maxChosen})
}

// isShort reports whether a game may have traits. A long one costs a submission more
// than it adds.
func isShort(e *entry) bool {
	const maxTurns = 200
	return e.Answer != never && e.Answer <= maxTurns
}

// traits names how a game ends, and the habits that would make it end otherwise.
func (r ruleSet) traits(e *entry) (traits []string) {
	if !isShort(e) {
		return nil
	}
	for _, h := range r.decisiveHabits(e.Case, e.Answer) {
		traits = append(traits, h.traits()...)
	}
	return append(traits, r.endingTraits(e.Case)...)
}

// blockTraits are the traits that concern a piece that is blocked on both sides.
func (r ruleSet) blockTraits(e *entry) (traits []string) {
	if !isShort(e) {
		return nil
	}
	for _, h := range r.decisiveHabits(e.Case, e.Answer) {
		if h.aspect == terrain && h.onto.blocks() {
			traits = append(traits, h.traits()...)
		}
	}
	return traits
}

// traits names a habit. One that holds in every direction is the likeliest, so it
// counts as a trait for each.
func (h habit) traits() (traits []string) {
	const eachDirection = 4
	count := 1
	if h.aspect == terrain {
		count = eachDirection
	}
	for i := range count {
		traits = append(traits, fmt.Sprint(h, i))
	}
	return traits
}

func (r ruleSet) endingTraits(c problem.Stacks) []string {
	const manyTurns = 4 // from here on, all lengths are one trait
	steps := r.play(c)
	before, last := steps[len(steps)-2], steps[len(steps)-1]
	i, a := last.Piece, last.Action
	at, edge := last.Pieces[i], c.Size()-1
	return []string{
		fmt.Sprintln("last piece", i, i == len(c.Pieces)-1),
		fmt.Sprintln("last move", len(a.Moved), a.Height, a.Reversed, before.Levels[i]),
		fmt.Sprintln("last way", before.Pieces[i].Dir, a.HitWall, a.HitBlue, a.Reversed),
		fmt.Sprintln("last cell", at.Row == edge, at.Col == edge, at.Row == 0, at.Col == 0, c.Size() == maxSize),
		fmt.Sprintln("counts", len(c.Pieces), min(last.Turn, manyTurns)),
		fmt.Sprintln("size", c.Size()),
	}
}
