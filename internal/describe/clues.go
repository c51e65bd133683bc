package describe

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/refute/refute/internal/describe/generate"
	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/shrink"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
)

// An experiment runs the solver on cases near one that it failed. A clue is given only
// if such runs show it.
type experiment struct {
	failure engine.Run
	probe   engine.Probe
}

// Clues is the analyzer for the cases of a description.
var Clues = engine.ClueAnalyzer(findClues)

func findClues(failure engine.Run, probe engine.Probe) (clues []i18n.Message) {
	c := failure.Case.(*input.Case)
	x, d := experiment{failure, probe}, c.Description
	if d == nil {
		return nil
	}
	if parts := shrink.EachAlone(d, c); x.failsOnlyTogether(parts) {
		return []i18n.Message{i18n.M("Each of the %d test cases passes alone, and together they fail. "+
			"Is something left over from one to the next? Reset all state for each.", len(parts))}
	}
	for _, threshold := range shrink.Lengths(d, c) {
		if _, passes := x.passesAll(threshold.Below); !passes {
			continue
		}
		if others, passes := x.failsNone(smallerThan(d, threshold), threshold.Further); passes {
			clues = append(clues, i18n.M("It fails with %s = %s, and passes with %s when this input is cut short, "+
				"and on %d other smaller inputs. Is an array, a type or the stack too small?",
				threshold.Name, withPowerOfTwo(threshold.At), threshold.Before, others))
		}
	}
	for _, threshold := range shrink.Values(d, c) {
		below, passes := x.passesAll(threshold.Below)
		if !passes || !x.failsAll(threshold.Above) {
			continue
		}
		if _, passes := x.failsNone(threshold.Further); passes {
			return append(clues, x.valueClues(threshold, below[0])...)
		}
	}
	return clues
}

// smallerThan yields new cases that are shorter than a length's threshold. The solver may fail a
// short case that is unlike the one that was shrunk.
func smallerThan(d *syntax.Description, threshold shrink.Threshold) iter.Seq[*input.Case] {
	const count, seed = 60, 1
	return func(yield func(*input.Case) bool) {
		maxSize := min(threshold.Before.AsInt(), generate.SizeBounds[generate.SmallSteps-1])
		generator, err := generate.New(d, maxSize)
		for i := 0; i < count && err == nil; i++ {
			level := generate.Level{SizeBound: maxSize, Digits: generate.DigitBounds[i%len(generate.DigitBounds)]}
			if !yield(generator.Make(engine.Seeded(seed, i), level)) {
				return
			}
		}
	}
}

// failsNone runs cases while there is time, and counts the different ones that pass. It
// leaves out those that say nothing about the solver, and wants at least one that does.
func (x experiment) failsNone(groups ...iter.Seq[*input.Case]) (passed int, holds bool) {
	seen := map[string]bool{}
	for _, cases := range groups {
		for c := range cases {
			if seen[c.String()] {
				continue
			}
			seen[c.String()] = true
			switch r, err := x.probe(c); {
			case engine.IsDiscarded(err):
			case err != nil:
				return passed, passed > 0
			case r.Verdict != engine.AC:
				return passed, false
			default:
				passed++
			}
		}
	}
	return passed, passed > 0
}

func (x experiment) passesAll(cases []*input.Case) (runs []engine.Run, passes bool) {
	for _, c := range cases {
		r, err := x.probe(c)
		if err != nil || r.Verdict != engine.AC {
			return nil, false
		}
		runs = append(runs, r)
	}
	return runs, runs != nil
}

func (x experiment) failsAll(cases []*input.Case) bool {
	return !slices.ContainsFunc(cases, func(c *input.Case) bool {
		r, err := x.probe(c)
		return err != nil || r.Verdict != x.failure.Verdict
	})
}

// failsOnlyTogether also makes sure that the parts are test cases: that the right answer
// to all of them is their own answers one after another.
func (x experiment) failsOnlyTogether(parts []*input.Case) bool {
	runs, passes := x.passesAll(parts)
	var answers []string
	for _, r := range runs {
		answers = append(answers, r.Answer)
	}
	return passes && x.failure.HasAnswer() && engine.SameTokens(strings.Join(answers, "\n"), x.failure.Answer)
}

// typeEnds are the bits at which the usual types of integer end.
var typeEnds = []int{7, 8, 15, 16, 31, 32, 53, 63, 64}

func (x experiment) valueClues(threshold shrink.Threshold, below engine.Run) []i18n.Message {
	at := withPowerOfTwo(threshold.At)
	clues := []i18n.Message{i18n.M("It fails with %s = %s, and passes with %s when the rest of this input stays the same.",
		threshold.Name, at, threshold.Before)}
	for _, bits := range typeEnds {
		if fitsIn(below.Answer, bits) && !fitsIn(x.failure.Answer, bits) {
			clues = append(clues, i18n.M("That is where the right answer passes 2^%d. Does it overflow?", bits))
		}
	}
	return clues
}

// fitsIn reports whether every number of an answer is from -2^bits to 2^bits-1.
func fitsIn(answer string, bits int) bool {
	end := value.PowerOfTwo(bits)
	return !slices.ContainsFunc(strings.Fields(answer), func(token string) bool {
		number, isNumber := value.Parse(token)
		return isNumber && (!number.Less(end) || number.Less(end.Neg()))
	})
}

// withPowerOfTwo spells a number, and says so if it is a power of two, or next to one.
func withPowerOfTwo(v value.Value) string {
	const minBits = 7
	sign := ""
	if v.Sign() < 0 {
		sign = "-"
	}
	for _, offset := range []struct {
		by      int
		spelled string
	}{{0, ""}, {1, "+1"}, {-1, "-1"}} {
		power := v.Sub(value.Int(offset.by)).Abs()
		if bits := power.Bits() - 1; bits >= minBits && power.Equal(value.PowerOfTwo(bits)) {
			return fmt.Sprintf("%v (%s2^%d%s)", v, sign, bits, offset.spelled)
		}
	}
	return v.String()
}
