// Package games lists the built-in problems. Each game is one folder below this.
package games

import (
	"slices"
	"strings"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/games/stacks"
	"github.com/refute/refute/internal/games/tiles"
	"github.com/refute/refute/internal/i18n"
)

// All are the built-in problems.
var All = slices.Concat(
	tiles.Problems(),
	stacks.Problems(),
)

// Lookup returns the problem with the given id, such as "12100".
func Lookup(id string) (game.Game, error) {
	var ids []string
	for _, p := range All {
		if p.Facts().ID == id {
			return p, nil
		}
		ids = append(ids, p.Facts().ID)
	}
	return nil, i18n.Errorf("no problem has the id %q (there are: %s)", id, strings.Join(ids, ", "))
}
