package generate

import (
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/engine"
)

// MissingForms returns the places of the forms of row that none of many cases has. Such a form
// has a condition that never holds, or an earlier form takes all its lines.
func (g *Generator) MissingForms() (missing []syntax.Place) {
	const cases, sizeBound, maxBytes = 150, 30, 2 << 20
	for _, r := range g.description.Repeats {
		if len(r.Bodies) > 1 {
			missing = append(missing, r.BodyPlaces...)
		}
	}
	unlimited := *g
	unlimited.maxSize = 0
	for i, bytes := 0, 0; i < cases && len(missing) > 0 && bytes < maxBytes; i++ {
		c := unlimited.Make(engine.Seeded(0, i), Level{SizeBound: sizeBound})
		bytes += len(c.String())
		input.NewContext(g.description).Walk(c.Root(), func(t *input.Table) {
			for row := 0; row < t.Rows && len(t.Repeat.Bodies) > 1; row++ {
				seen := t.Repeat.BodyPlaces[t.BodyIndex(row)]
				missing = slices.DeleteFunc(missing, func(place syntax.Place) bool { return place == seen })
			}
		})
	}
	return missing
}
