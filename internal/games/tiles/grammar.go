package tiles

import (
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// A wrongRule is a wrong way to join a line, and the words for it.
type wrongRule struct {
	join  joiner
	words i18n.Message
	// repeats says that a tile may double more than once in a move.
	repeats bool
}

// grammar returns a slip for each wrong way to join a line, in each group of
// directions that a program is likely to handle with one piece of code.
//
// 12094 has none. Some of these differ from their milder cousins only on boards that
// are too large to search ten moves deep.
func (p puzzle) grammar() (slips []game.Slip[problem.Tiles]) {
	if p == hard {
		return nil
	}
	rules := []wrongRule{
		{join: joinAgain, words: i18n.M("a merged tile merges again with the next one"), repeats: true},
		{join: joinCascading, words: i18n.M("a merged tile merges again with those on either side"), repeats: true},
		{join: joinFromFarSide, words: i18n.M("pairs form from the far end of a line")},
		{join: joinNeighbours, words: i18n.M("tiles do not merge across a gap")},
		{join: joinOnePair, words: i18n.M("only one pair in a line merges")},
		{join: joinNothing, words: i18n.M("tiles slide but never merge")},
		{join: joinAcrossTiles, words: i18n.M("equal tiles merge across other tiles")},
	}
	add := func(rule wrongRule, symptom i18n.Message, ways ...problem.Direction) {
		m := p.joining("", rule.join, ways...)
		m.cuts = cuts{bound: !rule.repeats, skipIdle: true} // they save time, and change no answer
		slips = append(slips, game.Slip[problem.Tiles]{Model: &m, Symptom: symptom})
	}
	for _, rule := range rules {
		add(rule, i18n.M("it plays as if %v", rule.words), directions...)
		for _, d := range directions {
			add(rule, i18n.M("it plays as if, moving %v, %v", game.DirectionName(d), rule.words), d)
		}
		for _, ways := range pairedWays {
			either := i18n.M("%v or %v", game.DirectionName(ways[0]), game.DirectionName(ways[1]))
			add(rule, i18n.M("it plays as if, moving %v, %v", either, rule.words), ways...)
		}
	}
	return slips
}

// pairedWays are the directions of one axis, and those toward one corner.
var pairedWays = [][]problem.Direction{
	{problem.Left, problem.Right},
	{problem.Up, problem.Down},
	{problem.Left, problem.Up},
	{problem.Right, problem.Down},
}

// drawCrowded returns a board whose lines are long enough to hold several pairs.
func drawCrowded(rng *game.Random) (problem.Tiles, bool) {
	size, percent := rng.Between(4, 7), rng.Between(50, 100)
	return fill(rng, size, percent, kinds{lo: 1, hi: rng.Between(2, 5)}), true
}
