package fix

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/refute/refute/internal/edit"
	"github.com/refute/refute/internal/mutant"
	"github.com/refute/refute/internal/run/lang"
)

// A candidate is an edit on its way through the stages.
type candidate struct {
	edit.Edit
	lines     []int
	canBundle bool
	// batch holds its build, under a number, once there is one.
	batch  *mutant.Batch
	number int
}

// A queue hands out the edits that have not been built, the most promising first.
type queue struct {
	waiting    []*candidate
	bundleSize int
	rounds     int

	mu sync.Mutex
	// screened counts the edits of each line that were run, and hasEffect the lines where one of
	// those changed what the program does on the counterexample.
	screened  map[int]int
	hasEffect map[int]bool
	ruledOut  int
}

func newQueue(source *edit.Source, language *lang.Language, edits []edit.Edit) *queue {
	q := &queue{bundleSize: language.BundleSize(source), screened: map[int]int{}, hasEffect: map[int]bool{}}
	for _, e := range edits {
		q.waiting = append(q.waiting, &candidate{Edit: e, lines: source.Lines(e), canBundle: language.CanBundle(source, e)})
	}
	return q
}

// next returns a round of builds for so many workers, or nil at the end. A build of one edit is plain.
func (q *queue) next(workers int) (builds [][]*candidate) {
	const maxGrowth, plainBuildsPerBundle = 4, 3
	q.rounds++
	slices.SortStableFunc(q.waiting, func(a, b *candidate) int { return cmp.Compare(q.priority(a), q.priority(b)) })
	// Work is counted in edits of a bundle. Rounds grow, since each build has a fixed cost. The
	// first has one build, since most fixes are among its edits, and compilers slow one another down.
	size := max(q.bundleSize, plainBuildsPerBundle) * min(q.rounds, maxGrowth)
	if q.rounds == 1 && q.bundleSize > 0 {
		workers = 1
	}
	plainWork := max(q.bundleSize/plainBuildsPerBundle, 1)

	var bundled []*candidate
	taken := 0
	for work := 0; work < size*workers && taken < len(q.waiting); taken++ {
		if c := q.waiting[taken]; c.canBundle {
			bundled, work = append(bundled, c), work+1
		} else {
			builds, work = append(builds, []*candidate{c}), work+plainWork
		}
	}
	q.waiting = q.waiting[taken:]
	if bundled == nil {
		return builds
	}
	bundles := (len(bundled) + size - 1) / size
	return append(slices.Collect(slices.Chunk(bundled, (len(bundled)+bundles-1)/bundles)), builds...)
}

// priority is an edit's cost, and more if it is slow to build or unlikely to matter.
func (q *queue) priority(c *candidate) float64 {
	const enoughToTell, forNoEffect = 5, 6
	priority := c.Cost
	if !c.canBundle && q.bundleSize > 0 {
		priority += math.Log2(float64(q.bundleSize)) / 2
	}
	// Such a line is probably not reached on the counterexample, and then no edit of it can help.
	if line := c.lines[0]; len(c.lines) == 1 && q.screened[line] >= enoughToTell && !q.hasEffect[line] {
		priority += forNoEffect
	}
	return priority
}

// withoutBundles takes edits back, and has all that are left built by themselves.
func (q *queue) withoutBundles(edits []*candidate) {
	q.waiting, q.bundleSize = append(q.waiting, edits...), 0
	for _, c := range q.waiting {
		c.canBundle = false
	}
}

// noteRun records that an edit has been screened.
func (q *queue) noteRun(c *candidate, hasEffect bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.ruledOut++
	if len(c.lines) == 1 {
		line := c.lines[0]
		q.screened[line]++
		q.hasEffect[line] = q.hasEffect[line] || hasEffect
	}
}

// noteNotBuilt records that an edit does not compile.
func (q *queue) noteNotBuilt() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.ruledOut++
}

func (q *queue) tried() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.ruledOut
}
