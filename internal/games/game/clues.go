package game

import (
	"slices"
	"strconv"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
)

// If no fault can be named, a survey runs the solver on small cases and says what the
// failures have in common. It runs stored cases, and then neighbours, which are failing
// cases with small changes. A circumstance is a fact about a case and its right game, such as
// "a piece moves onto red". A clue states only what the runs showed.

// These limit the time that a survey takes.
const (
	surveyTime     = 2500 * time.Millisecond
	surveySize     = 6 // the largest stored case that is run, unless the failure is larger
	storedToSurvey = 300
	neighboursEach = 60 // in each round
	surveyRounds   = 10
	// The survey ends if the program crashes on this many cases before it answers one.
	maxCrashesAtFirst = 40
)

// The evidence that a clue needs.
const (
	// minUnrelated is how many stored cases must fail. Neighbours alone are no evidence, since
	// they have much in common with the case that they were made from.
	minUnrelated = 5
	minFailures  = 8
	// A circumstance is reported only if, by chance alone, at least minExpected of the cases
	// without it would have failed.
	minExpected = 12
)

type survey[C Case[C]] struct {
	rules    *Rules[C]
	try      engine.Probe
	deadline time.Time
	rng      *Random
	seen     map[string]bool
	samples  []sample[C]
	// hasAnswered is set once a run has ended normally.
	hasAnswered bool
}

// A sample is one run of a survey.
type sample[C any] struct {
	c         C
	failed    bool
	want, got int            // got is want, unless the solver printed another number
	holds     []i18n.Message // the case's circumstances
}

func (p *typed[C]) clues(failure engine.Run, try engine.Probe) []i18n.Message {
	if _, err := strconv.Atoi(engine.Trim(failure.Output)); err != nil && failure.Verdict == engine.WA {
		return nil // what it prints is no answer at all
	}
	s := &survey[C]{
		rules:    &p.rules,
		try:      try,
		deadline: time.Now().Add(surveyTime),
		rng:      NewRandom(surveySeed, 0, AnySize),
		seen:     map[string]bool{},
	}
	smallest := failure.Case.(C)
	s.add(failure)
	rotated := s.rightWhenRotated(smallest)
	unrelated := s.runStored(p.allStored(), max(surveySize, smallest.Size()))
	clues := []i18n.Message{s.impossibleAnswer()}
	if unrelated >= minUnrelated && s.hasAnswered {
		for range surveyRounds {
			s.runNeighbours()
		}
		clues = append(clues, s.patternOfAnswers(), s.onlyWhere())
	}
	return slices.DeleteFunc(append(clues, rotated), i18n.Message.IsZero)
}

// runStored runs stored cases up to a size, and counts those that fail.
func (s *survey[C]) runStored(stored []C, largest int) (failures int) {
	for _, c := range stored {
		alwaysCrashes := !s.hasAnswered && len(s.samples) >= maxCrashesAtFirst
		if len(s.samples) >= storedToSurvey || alwaysCrashes {
			break
		}
		if c.Size() > largest {
			continue
		}
		if r, isNew := s.run(c); isNew && r.Verdict != engine.AC {
			failures++
		}
	}
	return failures
}

// run adds a sample, unless the case has one, time is up, or the run says nothing of the answer.
func (s *survey[C]) run(c C) (r engine.Run, isNew bool) {
	if s.seen[c.String()] || time.Now().After(s.deadline) {
		return r, false
	}
	r, err := s.try(c)
	isConclusive := r.Verdict == engine.AC || r.Verdict.IsMistake()
	if err != nil || !isConclusive {
		return r, false
	}
	s.add(r)
	return r, true
}

func (s *survey[C]) add(r engine.Run) {
	c, want := r.Case.(C), Number(r.TestCase)
	got, err := strconv.Atoi(engine.Trim(r.Output))
	if err != nil || !r.Answered() {
		got = want
	}
	s.seen[c.String()] = true
	s.hasAnswered = s.hasAnswered || r.Answered()
	s.samples = append(s.samples, sample[C]{
		c:      c,
		failed: r.Verdict != engine.AC,
		want:   want,
		got:    got,
		holds:  s.rules.Circumstances(c, want),
	})
}

func (s *survey[C]) failures() []sample[C] {
	return slices.DeleteFunc(slices.Clone(s.samples), func(x sample[C]) bool { return !x.failed })
}

func has(all []i18n.Message, one i18n.Message) bool {
	return slices.ContainsFunc(all, func(m i18n.Message) bool {
		return m.Kind() == one.Kind() && m.String() == one.String() // the kind is quicker to compare
	})
}

// runNeighbours looks for failures that contradict the guesses so far: it changes failing
// cases bit by bit until one of their common circumstances is gone.
func (s *survey[C]) runNeighbours() {
	g := s.rules.Generator
	failures, common := s.failures(), s.commonCircumstances()
	for i := 0; i < neighboursEach && time.Now().Before(s.deadline); i++ {
		parent := failures[s.rng.IntN(len(failures))].c
		c := g.Perturb(s.rng, g.Image(s.rng.AnySymmetry(), parent))
		if common != nil {
			target := common[s.rng.IntN(len(common))]
			if i%2 == 0 { // the rarest is the likeliest to be reported, so it is tried most
				target = common[0]
			}
			c = s.changedToLack(target, c)
		}
		s.run(c)
	}
}

// changedToLack changes a neighbour further until a circumstance is gone, or it gives up.
func (s *survey[C]) changedToLack(circumstance i18n.Message, c C) C {
	const maxChanges = 15
	for range maxChanges {
		if !has(s.rules.Circumstances(c, s.rules.Solve(c)), circumstance) {
			break
		}
		c = s.rules.Generator.Perturb(s.rng, c)
	}
	return c
}

// commonCircumstances returns those that every failure has, the rarest first.
func (s *survey[C]) commonCircumstances() (common []i18n.Message) {
	failures, counts := s.failures(), map[string]int{}
	for _, candidate := range failures[0].holds {
		lacksIt := func(x sample[C]) bool { return !has(x.holds, candidate) }
		if !slices.ContainsFunc(failures, lacksIt) {
			common = append(common, candidate)
			counts[candidate.String()] = s.countWith(candidate)
		}
	}
	slices.SortStableFunc(common, func(a, b i18n.Message) int { return counts[a.String()] - counts[b.String()] })
	return common
}

func (s *survey[C]) countWith(circumstance i18n.Message) (count int) {
	for _, x := range s.samples {
		if has(x.holds, circumstance) {
			count++
		}
	}
	return count
}

var noClue i18n.Message

// onlyWhere returns a clue if every failure has a circumstance that many right cases lack.
func (s *survey[C]) onlyWhere() i18n.Message {
	common := s.commonCircumstances()
	if common == nil {
		return noClue
	}
	rarest := common[0]
	failures, with := len(s.failures()), s.countWith(rarest)
	without := len(s.samples) - with
	// This is how many of the other cases would have failed if the circumstance made no difference.
	expected := without * failures / with
	if failures < minFailures || expected < minExpected {
		return noClue
	}
	return i18n.M("It failed only where %v: on %d of %d such cases, and on none of %d others.",
		rarest, failures, with, without)
}

func (s *survey[C]) impossibleAnswer() i18n.Message {
	first := s.samples[0]
	if first.got == first.want || s.rules.Generator.Possible(first.got, AnySize) == nil {
		return noClue
	}
	return i18n.M("It printed %d, which is not the answer to any input.", first.got)
}

func (s *survey[C]) patternOfAnswers() i18n.Message {
	failures := s.failures()
	always := func(holds func(want, got int) bool) bool {
		return !slices.ContainsFunc(failures, func(x sample[C]) bool { return !holds(x.want, x.got) })
	}
	first, count := failures[0], len(failures)
	answersVary := !always(func(want, _ int) bool { return want == first.want })
	areAllNumbers := always(func(want, got int) bool { return got != want })
	if count < minFailures || !areAllNumbers {
		return noClue
	}
	switch {
	case answersVary && always(func(_, got int) bool { return got == first.got }):
		return i18n.M("Each of its %d wrong answers was %d.", count, first.got)
	case always(func(want, got int) bool { return got == want-1 }):
		return i18n.M("Each of its %d wrong answers was one less than the right one.", count)
	case always(func(want, got int) bool { return got == want+1 }):
		return i18n.M("Each of its %d wrong answers was one more than the right one.", count)
	case always(func(want, got int) bool { return 0 < got && got < want }):
		return i18n.M("Each of its %d wrong answers was less than the right one.", count)
	case always(func(want, got int) bool { return 0 < want && want < got }):
		return i18n.M("Each of its %d wrong answers was more than the right one.", count)
	}
	return noClue
}

// rightWhenRotated returns a clue if the solver is right on a rotation or a reflection of a
// case that it fails. Those have the same answer.
func (s *survey[C]) rightWhenRotated(c C) i18n.Message {
	for y := Symmetry(1); y < Symmetries; y++ {
		if r, isNew := s.run(s.rules.Generator.Image(y, c)); isNew && r.Verdict == engine.AC {
			return i18n.M("It is right on the same input rotated or mirrored, which has the same answer. " +
				"So it does not treat all directions or sides alike.")
		}
	}
	return noClue
}

// SizeCircumstances lists "the board is 5×5 or larger" and so on, for each side above smallSize up to size.
func SizeCircumstances(smallSize, size int) (all []i18n.Message) {
	for side := smallSize + 1; side <= size; side++ {
		all = append(all, i18n.M("the board is %d×%d or larger", side, side))
	}
	return all
}
