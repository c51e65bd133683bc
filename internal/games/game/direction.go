package game

import (
	"slices"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// DirectionName names a direction in the reader's language.
func DirectionName(d problem.Direction) i18n.Message {
	switch d {
	case problem.Right:
		return i18n.M("right")
	case problem.Left:
		return i18n.M("left")
	case problem.Up:
		return i18n.M("up")
	default:
		return i18n.M("down")
	}
}

// Orders returns every order of the directions, the given one first.
func Orders(ways []problem.Direction) (all [][]problem.Direction) {
	if len(ways) == 1 {
		return [][]problem.Direction{ways}
	}
	for i, first := range ways {
		others := slices.Concat(ways[:i], ways[i+1:])
		for _, rest := range Orders(others) {
			all = append(all, slices.Concat([]problem.Direction{first}, rest))
		}
	}
	return all
}
