package stacks

import (
	"fmt"
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

func (r ruleSet) variant(name string, m mistakes) variant {
	return variant{Name: name, Model: &Model{rules: r, mistakes: m}}
}

func (r ruleSet) mutantVariant(name string, mutation Mutation, when condition) variant {
	return variant{Name: name, Model: r.mutant(mutation, when)}
}

func (r ruleSet) afterEachBounce(mutation Mutation) []variant {
	return []variant{
		r.mutantVariant("at a wall or blue", mutation, bounces),
		r.mutantVariant("at a wall", mutation, hitsWall),
		r.mutantVariant("at blue", mutation, hitsBlue),
	}
}

func (r ruleSet) exactlyFour() []variant {
	all := []variant{r.variant("in the cell landed on", mistakes{exactlyFour: true})}
	if r.bottomOnly { // the others differ from the first only where a tall stack can split
		return all
	}
	return append(all,
		r.variant("in any cell", mistakes{exactlyFour: true, looksAtAnyCell: true}),
		r.variant("in the acting piece's cell", mistakes{exactlyFour: true, looksAfterStaying: true}),
	)
}

// turningBack has a variant for each mix of what blocks the piece. No board has walls on both sides of one.
func (r ruleSet) turningBack() []variant {
	type sides struct{ ahead, behind Ground }
	wallAhead, wallBehind, noWall := sides{wall, blue}, sides{blue, wall}, sides{blue, blue}
	only := func(name string, blocks ...sides) variant {
		isOne := func(now Moment) bool { return slices.Contains(blocks, sides{now.Ahead, now.Onto}) }
		return r.mutantVariant(name, TurnsBack, isOne)
	}
	return []variant{
		r.mutantVariant("at a wall or blue", TurnsBack, isBlocked),
		only("with the wall behind", wallBehind),
		only("with the wall ahead", wallAhead),
		only("beside the wall", wallAhead, wallBehind),
		only("with blue behind", wallAhead, noWall),
		only("with blue ahead", wallBehind, noWall),
		only("between blue cells", noWall),
	}
}

func (r ruleSet) turningOthers() []variant {
	all := r.afterEachBounce(turnsLoad)
	if r.bottomOnly { // there a blocked stack stays for good, and no piece acts above another
		return all
	}
	wholeStack := r.mutant(turnsLoad, bounces)
	wholeStack.turnsWholeStack = true
	return append(all,
		r.mutantVariant("unless it is blocked", turnsLoad, allOf(bounces, findsRoom)),
		variant{Name: "those beneath it too", Model: wholeStack},
	)
}

// otherLimits are limits of round numbers of turns, and the nearest limits that are not off by one.
func (r ruleSet) otherLimits() (all []variant) {
	for _, limit := range []int{100, 10, 20, 50, 200, 250, 300, 400, 500, 600, 700, 800, 900, 998, 1002, 1024, 10_000} {
		all = append(all, r.variant(fmt.Sprintf("%d turns", limit), mistakes{extraTurns: limit - problem.MaxTurns}))
	}
	return all
}

// wrongDirections has each wrong order of the four steps, and each wrong pairing of
// opposites. A wrong order may also come with the pairs that the right one has.
func (r ruleSet) wrongDirections() []variant {
	const right, left, up, down = problem.Right, problem.Left, problem.Up, problem.Down
	rightPairs := tableOf(left, right, down, up)

	var all []variant
	wrongOrders := game.Orders([]problem.Direction{right, left, up, down})[1:]
	for _, ways := range wrongOrders {
		goes := tableOf(ways[0], ways[1], ways[2], ways[3])
		name := fmt.Sprintf("1 to 4 are %v", ways)
		all = append(all, r.variant(name, mistakes{goes: goes, turnsTo: oppositesIn(goes)}))
		if oppositesIn(goes) != rightPairs {
			all = append(all, r.variant(name+", 1 turns to 2", mistakes{goes: goes}))
		}
	}
	return append(all,
		r.variant("1 turns to 3", mistakes{turnsTo: tableOf(up, down, right, left)}),
		r.variant("1 turns to 4", mistakes{turnsTo: tableOf(down, up, left, right)}),
	)
}

// oppositesIn pairs the directions that a table sends opposite ways.
func oppositesIn(goes table) (opposites table) {
	for d := problem.Right; d <= problem.Down; d++ {
		back := directions[goes[d]].opposite
		opposites[d] = problem.Direction(slices.Index(goes[:], back))
	}
	return opposites
}

// wrongWalls moves two walls that meet, all four the same way, or any one.
func (r ruleSet) wrongWalls() (all []variant) {
	add := func(name string, m margins) { all = append(all, r.variant(name, mistakes{margins: m})) }
	for _, wrong := range []struct {
		by    int
		words string
	}{{-1, "too near"}, {+1, "too far"}} {
		by := wrong.by
		add("bottom and right "+wrong.words, margins{bottom: by, right: by})
		add("top and left "+wrong.words, margins{top: by, left: by})
		add("bottom and right "+wrong.words+", the others with them", margins{bottom: by, right: by, top: -by, left: -by})
		add("top "+wrong.words, margins{top: by})
		add("bottom "+wrong.words, margins{bottom: by})
		add("left "+wrong.words, margins{left: by})
		add("right "+wrong.words, margins{right: by})
	}
	return all
}
