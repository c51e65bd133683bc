package tiles

import (
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// A WrongRule is a wrong way to slide a line.
type WrongRule struct {
	Join Joiner
	// Repeats is set if a tile may double more than once in a move.
	Repeats bool
	words   i18n.Message
}

// WrongRules are the rules that the grammar's mutants follow.
var WrongRules = []WrongRule{
	{Join: joinAgain, words: i18n.M("a merged tile merges again with the next one"), Repeats: true},
	{Join: joinCascading, words: i18n.M("a merged tile merges again with those on either side"), Repeats: true},
	{Join: joinFromFarSide, words: i18n.M("pairs form from the far end of a line")},
	{Join: joinNeighbours, words: i18n.M("tiles do not merge across a gap")},
	{Join: joinOnePair, words: i18n.M("only one pair in a line merges")},
	{Join: JoinNothing, words: i18n.M("tiles slide but never merge")},
	{Join: joinAcrossTiles, words: i18n.M("equal tiles merge across other tiles")},
}

// grammar returns a mutant for each wrong way to join a line, in each group of
// directions that a program is likely to handle with one piece of code.
//
// 12094 has none. Some of these differ from a milder mistake only on boards that
// are too large to search ten moves deep.
func (p puzzle) grammar() (mutants []game.Mutant[problem.Tiles]) {
	if p == hard {
		return nil
	}
	add := func(rule WrongRule, symptom i18n.Message, ways ...problem.Direction) {
		m := p.joining("", rule.Join, ways...)
		m.cuts = cuts{bound: !rule.Repeats, skipIdle: true} // they save time, and change no answer
		mutants = append(mutants, game.Mutant[problem.Tiles]{Model: &m, Symptom: symptom})
	}
	for _, rule := range WrongRules {
		add(rule, i18n.M("it plays as if %v", rule.words), directions...)
		for _, d := range directions {
			add(rule, i18n.M("it plays as if, moving %v, %v", game.DirectionName(d), rule.words), d)
		}
		for _, ways := range pairedWays {
			either := i18n.M("%v or %v", game.DirectionName(ways[0]), game.DirectionName(ways[1]))
			add(rule, i18n.M("it plays as if, moving %v, %v", either, rule.words), ways...)
		}
	}
	return mutants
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
