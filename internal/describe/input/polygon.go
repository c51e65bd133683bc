package input

import (
	"slices"
	"sort"

	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/i18n"
)

// MinCorners is the fewest that a polygon has.
const MinCorners = 3

// Turn is 1 if the way from a to b to c turns left, -1 if it turns right, and 0 if they are on a line.
// A point is a tuple of x and y.
func Turn(a, b, c Tuple) int {
	const x, y = 0, 1
	return value.Compare(b[x].Sub(a[x]).Mul(c[y].Sub(a[y])), b[y].Sub(a[y]).Mul(c[x].Sub(a[x])))
}

// TurnAt is the [Turn] at one corner of a polygon.
func TurnAt(corners []Tuple, i int) int {
	n := len(corners)
	return Turn(corners[(i+n-1)%n], corners[i], corners[(i+1)%n])
}

// checkPolygon wants the corners in counterclockwise order. Few statements allow one where the
// outline goes straight on, so only a user's own polygon may have that, and no convex one.
func (c *Context) checkPolygon(f *syntax.Field, rows []Row) error {
	corners := make([]Tuple, len(rows))
	for i, row := range rows {
		corners[i] = row.Tuple(f)
	}
	if len(corners) < MinCorners || !IsSimple(corners) {
		return i18n.Errorf("the points %s are no polygon: they are fewer than three, or their outline meets itself", namesOf(f))
	}
	if !IsCounterclockwise(corners) {
		return i18n.Errorf("the points %s go round clockwise (wanted: counterclockwise)", namesOf(f))
	}
	for i, row := range rows {
		switch turn := TurnAt(corners, i); {
		case turn <= 0 && f.Convex:
			return errorAt(row, f, i18n.Errorf("the outline does not turn left at %.40s, so it is not convex", corners[i]))
		case turn == 0 && !c.isLenient:
			return errorAt(row, f, i18n.Errorf("the outline goes straight on at %.40s", corners[i]))
		}
	}
	return nil
}

// IsCounterclockwise takes a simple polygon. It looks at the leftmost corner, which points outward.
func IsCounterclockwise(corners []Tuple) bool {
	leftmost := slices.MinFunc(corners, CompareTuples)
	return TurnAt(corners, slices.IndexFunc(corners, func(p Tuple) bool { return slices.Equal(p, leftmost) })) > 0
}

// A side of a polygon goes from the lesser of its ends to the greater, in the order of [CompareTuples].
type side struct{ from, to Tuple }

func (s side) crosses(other side) bool {
	separates := func(a, b side) bool { return Turn(a.from, a.to, b.from)*Turn(a.from, a.to, b.to) < 0 }
	return separates(s, other) && separates(other, s)
}

// IsSimple reports whether the outline of a polygon never crosses or touches itself. It is the
// algorithm of Shamos and Hoey: a line sweeps over the corners from the left, and two sides can
// cross only after they have been neighbours on that line.
func IsSimple(corners []Tuple) bool {
	n := len(corners)
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return CompareTuples(corners[a], corners[b]) })

	var swept []side // those that the line meets, the lowest first
	for rank, i := range order {
		corner := corners[i]
		if isRepeated := rank+1 < n && CompareTuples(corner, corners[order[rank+1]]) == 0; isRepeated {
			return false
		}
		starting := sidesFrom(corner, corners[(i+n-1)%n], corners[(i+1)%n])
		if overlap := len(starting) == 2 && Turn(corner, starting[0].to, starting[1].to) == 0; overlap {
			return false
		}
		// The sides from low up to high go through the corner. Only its own may.
		low := sort.Search(len(swept), func(k int) bool { return Turn(swept[k].from, swept[k].to, corner) <= 0 })
		high := sort.Search(len(swept), func(k int) bool { return Turn(swept[k].from, swept[k].to, corner) < 0 })
		if high-low+len(starting) != 2 {
			return false
		}
		swept = slices.Replace(swept, low, high, starting...)
		for _, upper := range []int{low, low + len(starting)} {
			if 0 < upper && upper < len(swept) && swept[upper-1].crosses(swept[upper]) {
				return false
			}
		}
	}
	return true
}

// sidesFrom returns the sides that start at a corner, the lower first.
func sidesFrom(corner Tuple, neighbours ...Tuple) (sides []side) {
	for _, neighbour := range neighbours {
		if CompareTuples(corner, neighbour) < 0 {
			sides = append(sides, side{corner, neighbour})
		}
	}
	if len(sides) == 2 && Turn(corner, sides[0].to, sides[1].to) < 0 {
		slices.Reverse(sides)
	}
	return sides
}
