package infer

import (
	"container/heap"
	"slices"
	"strings"

	"github.com/refute/refute/problem"
)

// The search is best-first: it takes the cheapest partial layout, and extends it by one item in each way
// that all the samples allow. The items of a block are guessed from its first occurrence in each sample,
// and then checked against all the others.

const (
	maxItems   = 16
	maxLayouts = 5
	// The search ends after looking at maxWork lines.
	maxWork = 30_000_000
	// workPerStep is what a step counts as for each sample, besides its lines.
	workPerStep = 150
)

// Costs besides those of shapes.
const (
	linesCost    = 1
	constantCost = 22
	timesCost    = 6
	toEndCost    = 30
	lastLineCost = 14
	// Scalars tend to count things in the order in which they came.
	outOfOrderCost = 2
	notTheNextCost = 1
	// scalarsCost is for each line that brings scalars.
	scalarsCost = 2
	// Two columns are more often a pair than a list that happens to have two entries.
	columnsCost = 5
	// One line or one token is more often just that than a list which always has one entry.
	alwaysOneCost = 8
)

// noScalar is the one before the first.
const noScalar = -1

// A partial is a layout so far, and where it leaves each sample.
type partial struct {
	layout
	cursors []cursor
	// lastUsed is the scalar that the latest count has.
	lastUsed   int
	isComplete bool
}

func (p *partial) isInBlock() bool { return p.repeat != repeat{} }

// A queue is a heap, the cheapest first.
type queue []*partial

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].cost < q[j].cost }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(p any)        { *q = append(*q, p.(*partial)) }

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

type searcher struct {
	starts []cursor
	queue  queue
	work   int
	// furthest is the most lines that a layout without a block has explained of the last sample.
	furthest int
}

// search returns the cheapest layouts, and the error to report if none of them will do.
func search(samples []Sample) (layouts []layout, noLayout error) {
	s := &searcher{starts: startsOf(samples)}
	heap.Push(&s.queue, &partial{cursors: s.starts, lastUsed: noScalar})
	for s.queue.Len() > 0 && s.work < maxWork && len(layouts) < maxLayouts {
		p := heap.Pop(&s.queue).(*partial)
		if p.isComplete {
			layouts = append(layouts, p.layout)
			continue
		}
		s.tryToComplete(p)
		if p.itemCount() < maxItems {
			s.addItems(p)
			s.openBlocks(p)
		}
	}
	for _, p := range s.queue {
		if p.isComplete && len(layouts) < maxLayouts {
			layouts = append(layouts, p.layout)
		}
	}
	return layouts, &problem.Error{File: samples[len(samples)-1].Name, Line: s.furthest + 1, Err: errNoLayout}
}

func (s *searcher) tryToComplete(p *partial) {
	isUnfinished := func(c cursor) bool { return !c.isAtEnd() }
	hasEmptyBlock := p.isInBlock() && len(p.block) == 0
	if hasEmptyBlock || p.itemCount() == 0 {
		return
	}
	if !p.isInBlock() && slices.ContainsFunc(p.cursors, isUnfinished) {
		last := p.cursors[len(p.cursors)-1]
		s.furthest = max(s.furthest, min(last.at, len(last.lines)-1))
		return
	}
	if !p.fitsAnything() && p.match(s.starts) != nil {
		heap.Push(&s.queue, &partial{layout: p.layout, isComplete: true})
	}
}

// fitsAnything is true of a layout that repeats lines of any length to the end, which says nothing.
func (l layout) fitsAnything() bool {
	isFree := func(it item) bool { return it.shape.kind == freeList || it.shape.kind == freeText && l.head != nil }
	return l.repeat.toEnd && slices.ContainsFunc(l.block, isFree)
}

// addItems tries one line, as many as each count says, and a constant number of them.
func (s *searcher) addItems(p *partial) {
	const shortestRun = 3
	counts := countsOf(len(p.cursors[0].scalars))
	s.addItem(p, nil, counts)
	for _, lines := range counts {
		s.addItem(p, lines, counts)
	}
	run := sameRun(p.cursors)
	if run >= shortestRun {
		s.addItem(p, &count{constant: run}, counts)
	}
	if rest := sameRest(p.cursors); rest >= shortestRun && rest != run && !p.isInBlock() {
		s.addItem(p, &count{constant: rest}, counts)
	}
}

// sameRest is how many lines are left. It is 0 unless there are several samples, and they all agree.
func sameRest(cursors []cursor) int {
	rest := func(c cursor) int { return len(c.lines) - c.at }
	if len(cursors) < 2 || slices.ContainsFunc(cursors, func(c cursor) bool { return rest(c) != rest(cursors[0]) }) {
		return 0
	}
	return rest(cursors[0])
}

// isAlwaysOne reports whether a count, which may be nil, is a scalar that is 1 in each segment.
func isAlwaysOne(c *count, segments []segment) bool {
	return c.usesScalars() && !slices.ContainsFunc(segments, func(s segment) bool { return c.of(s.scalars) != 1 })
}

// sameRun is how many lines of one width come next. It is 0 unless all the samples agree.
func sameRun(cursors []cursor) (run int) {
	for i, c := range cursors {
		length := 0
		for c.at+length < len(c.lines) && len(c.lines[c.at+length]) == len(c.lines[c.at]) {
			length++
		}
		if i > 0 && length != run {
			return 0
		}
		run = length
	}
	return run
}

func (s *searcher) addItem(p *partial, lines *count, counts []*count) {
	segments, behind := make([]segment, len(p.cursors)), make([]cursor, len(p.cursors))
	hasALine := false
	for i, c := range p.cursors {
		var ok bool
		if segments[i], behind[i], ok = c.take(lines); !ok {
			return
		}
		hasALine = hasALine || !c.isAtEnd()
	}
	if !hasALine {
		return
	}
	s.work += lineCount(segments) + workPerStep*len(segments)
	for _, sh := range shapesOf(segments, counts) {
		it := item{lines: lines, shape: sh}
		next := p.with(it)
		if isAlwaysOne(lines, segments) || isAlwaysOne(sh.length, segments) {
			next.cost += alwaysOneCost
		}
		next.cursors = slices.Clone(behind)
		for i, c := range behind {
			next.cursors[i] = c.after(it, segments[i])
		}
		heap.Push(&s.queue, next)
	}
}

// with returns the partial that has one more item.
func (p *partial) with(it item) *partial {
	next := new(*p)
	if p.isInBlock() {
		next.block = append(slices.Clip(p.block), it)
	} else {
		next.head = append(slices.Clip(p.head), it)
	}
	next.cost += it.cost()
	for _, c := range []*count{it.lines, it.shape.length} {
		if c.usesScalars() {
			next.cost += orderCost(next.lastUsed, c.first)
			next.lastUsed = c.first
		}
	}
	return next
}

func (it item) cost() int {
	cost := it.shape.cost()
	switch {
	case it.hasScalars():
		cost += scalarsCost
	case it.lines.usesScalars():
		cost += linesCost + it.lines.form.cost
		if it.shape.kind == list && it.shape.mayBeChance {
			cost += columnsCost
		}
	case it.lines != nil:
		cost += constantCost
	}
	return cost
}

// orderCost is that of counting by one scalar after counting by another.
func orderCost(earlier, scalar int) int {
	switch {
	case scalar == earlier+1:
		return 0
	case scalar < earlier:
		return outOfOrderCost
	}
	return notTheNextCost
}

func (s *searcher) openBlocks(p *partial) {
	if p.isInBlock() {
		return
	}
	open := func(r repeat, cost int) {
		next := new(*p)
		next.repeat, next.cost = r, p.cost+cost
		// A sample that ends here has no block to learn from.
		next.cursors = slices.DeleteFunc(slices.Clone(p.cursors), cursor.isAtEnd)
		if len(next.cursors) > 0 {
			heap.Push(&s.queue, next)
		}
	}
	for _, times := range countsOf(len(p.cursors[0].scalars)) {
		if times.form == plainForm {
			open(repeat{times: times}, timesCost)
		}
	}
	open(repeat{toEnd: true}, toEndCost)
	if last := lastLineOf(s.starts); last != "" {
		open(repeat{toEnd: true, lastLine: last}, lastLineCost)
	}
}

// lastLineOf returns the line that ends every sample, if it looks like a mark of the end.
func lastLineOf(samples []cursor) (last string) {
	for i, c := range samples {
		if len(c.lines) < 2 {
			return ""
		}
		text := strings.Join(c.lines[len(c.lines)-1], " ")
		if i > 0 && text != last {
			return ""
		}
		last = text
	}
	const manySamples = 5
	isTooSteadyForChance := len(samples) >= manySamples
	isPlainlyAMark := strings.ContainsAny(last, "0#-")
	if isTooSteadyForChance || isUsualMark(last) && (len(samples) > 1 || isPlainlyAMark) {
		return last
	}
	return ""
}

// isUsualMark is true of lines such as "0 0", "-1" and "END".
func isUsualMark(text string) bool {
	isZerosAndMinusOnes := strings.Trim(strings.ReplaceAll(text, "-1", "0"), "0 ") == ""
	isShortWord := !strings.ContainsAny(text, "123456789") && len(text) <= len("ENDOFINPUT")
	return isZerosAndMinusOnes || isShortWord
}
