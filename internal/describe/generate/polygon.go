package generate

import (
	"slices"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

// A point is in steps from the low end of a span, or is the way from one point to another.
type point struct{ x, y int }

func (p point) tuple() input.Tuple { return input.Tuple{value.Int(p.x), value.Int(p.y)} }

// planPolygon draws all the corners of a polygon in advance. It returns how many rows the table is
// to have, which is fewer if the range has no room for that many.
func (m *maker) planPolygon(t *input.Table, f *syntax.Field, rows int) (int, error) {
	const maxWidth = 1 << 60
	span, err := m.Vertices(f, t)
	if err != nil {
		return 0, err
	}
	span = m.withinMagnitude(span)
	width := value.Min(span.Last(), value.Int(maxWidth)).AsInt()
	var corners []input.Tuple
	switch wanted := max(rows, input.MinCorners); {
	case width < 1:
	case f.Convex || m.chance(10):
		corners = m.convexPolygon(wanted, width)
	default:
		corners = m.simplePolygon(wanted, width)
	}
	if len(corners) < input.MinCorners || len(corners) != rows && !m.setRows(t.Repeat, rows, len(corners)) {
		return 0, input.WithRule(f.Place, i18n.Errorf("no such polygon of %d corners was found in that range", rows))
	}
	first := m.below(len(corners))
	corners = slices.Concat(corners[first:], corners[:first])
	for _, corner := range corners {
		for i, steps := range corner {
			corner[i] = span.At(steps)
		}
	}
	m.fields[f.ID].ahead = corners
	return len(corners), nil
}

// convexPolygon returns up to count corners, counterclockwise. It lays sides end to end in the order
// of their directions, and then the same sides in the opposite directions, which closes the
// outline. It makes more corners than it needs and keeps some, so that the result is not symmetric.
func (m *maker) convexPolygon(count, width int) (corners []input.Tuple) {
	const maxSpare = 20
	sides, used := shortSides((count+1)/2+m.Between(0, maxSpare), width)
	origin := point{}.tuple()
	slices.SortFunc(sides, func(a, b point) int { return input.Turn(origin, b.tuple(), a.tuple()) })
	stretch := oneOf(m.random, 1, width/used, m.Between(1, width/used))
	for i, side := range sides {
		factor := oneOf(m.random, stretch, m.Between(1, stretch))
		sides[i] = point{side.x * factor, side.y * factor}
	}

	var outline []point
	var at, low, high point
	for _, sign := range []int{1, -1} {
		for _, side := range sides {
			at = point{at.x + sign*side.x, at.y + sign*side.y}
			outline = append(outline, at)
			low, high = point{min(low.x, at.x), min(low.y, at.y)}, point{max(high.x, at.x), max(high.y, at.y)}
		}
	}
	shiftBy := func(low, high int) int {
		slack := width - (high - low)
		return oneOf(m.random, 0, slack/2, m.Between(0, slack)) - low
	}
	shift := point{shiftBy(low.x, high.x), shiftBy(low.y, high.y)}
	for i, corner := range outline {
		if isKept := m.below(len(outline)-i) < count-len(corners); isKept {
			corners = append(corners, point{corner.x + shift.x, corner.y + shift.y}.tuple())
		}
	}
	return corners
}

// shortSides returns up to count sides that point upward, each in another direction, and that
// together are no wider or higher than width. used is the larger of those two totals.
func shortSides(count, width int) (sides []point, used int) {
	var total point
	for length, hasGrown := 1, true; hasGrown && len(sides) < count; length++ {
		hasGrown = false
		for x := length; x > -length && len(sides) < count; x-- {
			across := max(x, -x)
			up := length - across
			isShortest := value.GCD(value.Int(across), value.Int(up)).AsInt() == 1
			if isShortest && total.x+across <= width && total.y+up <= width {
				sides, total, hasGrown = append(sides, point{x, up}), point{total.x + across, total.y + up}, true
			}
		}
	}
	return sides, max(total.x, total.y)
}

// simplePolygon returns up to count corners, counterclockwise. The outline goes from the leftmost of some
// points to the rightmost through those below the line between them, and back through those above.
func (m *maker) simplePolygon(count, width int) []input.Tuple {
	const triesPerPoint = 4
	used := oneOf(m.random, width, min(width, count))
	taken := map[point]bool{}
	var points []input.Tuple
	for try := 0; len(points) < count && try < triesPerPoint*count; try++ {
		if p := (point{m.Between(0, used), m.Between(0, used)}); !taken[p] {
			taken[p], points = true, append(points, p.tuple())
		}
	}
	sortTuples(points)
	var lower, upper []input.Tuple
	for _, p := range points {
		if input.Turn(points[0], points[len(points)-1], p) > 0 {
			upper = append(upper, p)
		} else {
			lower = append(lower, p)
		}
	}
	slices.Reverse(upper)
	outline := m.withPockets(slices.Concat(lower, upper))

	var corners []input.Tuple
	for i, corner := range outline {
		if input.TurnAt(outline, i) != 0 {
			corners = append(corners, corner)
		}
	}
	return corners
}

// withPockets moves corners of a small polygon to other places in its order, as long as it stays
// simple. Its outline then doubles back.
func (m *maker) withPockets(outline []input.Tuple) []input.Tuple {
	const maxCorners = 30
	for moves := len(outline); moves > 0 && len(outline) > input.MinCorners && len(outline) <= maxCorners; moves-- {
		from := m.below(len(outline))
		moved := slices.Insert(slices.Concat(outline[:from], outline[from+1:]), m.below(len(outline)), outline[from])
		if input.IsSimple(moved) && input.IsCounterclockwise(moved) {
			outline = moved
		}
	}
	return outline
}
