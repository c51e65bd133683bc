// Package shrink makes a failing case smaller while it keeps failing.
package shrink

import (
	"context"
	"iter"

	"github.com/refute/refute/problem"
)

// A Pass proposes cases smaller than the given one. They may be invalid.
type Pass func(problem.Case) iter.Seq[problem.Case]

// A Shrinker remembers verdicts, since most candidates come up again and again.
type Shrinker struct {
	ctx      context.Context
	passes   []Pass
	fails    func(problem.Case) bool
	verdicts map[string]bool
	tries    int
}

// New returns a shrinker that calls fails at most tries times, on valid cases
// only, and not after ctx is done.
func New(ctx context.Context, passes []Pass, tries int, fails func(problem.Case) bool) *Shrinker {
	return &Shrinker{ctx, passes, fails, map[string]bool{}, tries}
}

// Spent reports whether the shrinker has reached one of its limits.
func (s *Shrinker) Spent() bool { return s.tries <= 0 || s.ctx.Err() != nil }

// Fails reports whether c is valid and fails.
func (s *Shrinker) Fails(c problem.Case) bool {
	if c.Validate() != nil {
		return false
	}
	text := c.String()
	verdict, known := s.verdicts[text]
	if !known && !s.Spent() {
		s.tries--
		verdict = s.fails(c)
		s.verdicts[text] = verdict
	}
	return verdict
}

// Shrink returns a failing case from which no pass leads to another, or the
// smallest so far if a limit is reached.
func (s *Shrinker) Shrink(c problem.Case) problem.Case {
	for progress := true; progress && !s.Spent(); {
		progress = false
		for _, pass := range s.passes {
			// After a success the pass goes on where it was, not from its start.
			for next, at := s.firstFailing(pass(c), 0); next != nil; next, at = s.firstFailing(pass(c), at) {
				c, progress = next, true
			}
		}
	}
	return c
}

func (s *Shrinker) firstFailing(candidates iter.Seq[problem.Case], from int) (problem.Case, int) {
	i := 0
	for c := range candidates {
		if s.Spent() {
			break
		}
		if i >= from && s.Fails(c) {
			return c, i
		}
		i++
	}
	return nil, 0
}

// pass adapts a function that offers candidates of one game's type. An offer
// after the shrinker has had enough is ignored.
func pass[C problem.Case](propose func(c C, offer func(C))) Pass {
	return func(c problem.Case) iter.Seq[problem.Case] {
		return func(yield func(problem.Case) bool) {
			wanted := true
			propose(c.(C), func(candidate C) { wanted = wanted && yield(candidate) })
		}
	}
}

// A cut removes the rows and columns from row and col on, so many of each.
type cut struct{ row, col, count int }

// coarseCuts halve a board, or take one line off, at each corner.
func coarseCuts(n int) (cuts []cut) {
	for _, k := range []int{n - 2, n / 2, n / 4, 1} {
		if k > 0 && k < n {
			cuts = append(cuts, cut{n - k, n - k, k}, cut{0, 0, k}, cut{0, n - k, k}, cut{n - k, 0, k})
		}
	}
	return cuts
}

// fineCuts drop any one row with any one column.
func fineCuts(n int) (cuts []cut) {
	for i := range n * n {
		cuts = append(cuts, cut{i / n, i % n, 1})
	}
	return cuts
}

func cutGrid[T any](grid [][]T, k cut) (out [][]T) {
	for r, row := range grid {
		if r < k.row || r >= k.row+k.count {
			out = append(out, append(row[:k.col:k.col], row[k.col+k.count:]...))
		}
	}
	return out
}

// clearRuns offers the grid with a run of its non-zero cells cleared: all of
// them, then each half, each quarter, down to each one.
func clearRuns[T comparable](grid [][]T, offer func(clearIn func(dst [][]T))) {
	var zero T
	var cells [][2]int
	for r, row := range grid {
		for c, v := range row {
			if v != zero {
				cells = append(cells, [2]int{r, c})
			}
		}
	}
	for length := len(cells); length > 0; length /= 2 {
		for start := 0; start < len(cells); start += length {
			offer(func(dst [][]T) {
				for _, at := range cells[start:min(start+length, len(cells))] {
					dst[at[0]][at[1]] = zero
				}
			})
		}
	}
}
