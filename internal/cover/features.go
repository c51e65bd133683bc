package cover

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/problem"
)

// A test is a case with its answer and its traits.
type test struct {
	engine.TestCase
	// sizes has its band, and says whether it or its answer is among the largest.
	sizes []string
	// shapes has what is special about its input, and outcomes has the kinds of its answer.
	shapes, outcomes []string
	// nearMisses has the places at which another value would give it an unusual answer.
	nearMisses []string
}

// A shaper is [engine.Inputs] that can tell the shapes of a case, such as "a is sorted".
type shaper interface {
	Shapes(problem.Case) []string
}

func newTest(p *engine.Problem, tc engine.TestCase) *test {
	t := &test{TestCase: tc, sizes: []string{fmt.Sprint("size ", bandOf(tc.Case))}, outcomes: answerKinds(tc.Answer)}
	t.outcomes = append(t.outcomes, repeatedValues(tc)...)
	if inputs, hasShapes := p.Inputs.(shaper); hasShapes {
		t.shapes = inputs.Shapes(tc.Case)
	}
	return t
}

// A feature is something that a test set should cover: a trait, a pair of traits, a near miss, or a mutant to catch.
type feature struct {
	trait, together string
	isNearMiss      bool
	mutant          *variant
}

func sizeFeatures(t *test) (features []feature) {
	for _, size := range t.sizes {
		features = append(features, feature{trait: size})
	}
	return features
}

// traitFeatures are the traits of a test, and each of its shapes together with each kind of its answer. A
// fault often needs both, such as a sorted array whose answer is NO. A large test counts as another kind.
func traitFeatures(t *test) (features []feature) {
	const largeSize = 1000
	kinds := t.outcomes
	if sizeOf(t.Case) >= largeSize {
		kinds = append(slices.Clone(kinds), "large")
	}
	sizesAndShapes := slices.Concat(t.sizes, t.shapes)
	for _, trait := range slices.Concat(sizesAndShapes, t.outcomes) {
		features = append(features, feature{trait: trait})
	}
	for _, kind := range kinds {
		for _, shape := range sizesAndShapes {
			features = append(features, feature{trait: shape, together: kind})
		}
	}
	for _, place := range t.nearMisses {
		features = append(features, feature{trait: place, isNearMiss: true})
	}
	return features
}

// sizeOf goes by the bytes of a case that has no description.
func sizeOf(c problem.Case) int {
	if c.Size() == 0 {
		return len(c.String())
	}
	return c.Size()
}

// bandOf is 0 for a size of 1, 1 for up to 10, 2 for up to 100, and so on.
func bandOf(c problem.Case) int { return int(math.Ceil(math.Log10(float64(max(sizeOf(c), 1))))) }

// answerKinds are the words of an answer, and the kinds of its numbers.
func answerKinds(answer string) (kinds []string) {
	const shortWord = 12
	tokens := firstTokens(answer)
	kinds = append(kinds, fmt.Sprint("answer of so many tokens ", min(len(tokens), 3)))
	for _, token := range tokens {
		number, notANumber := strconv.ParseFloat(token, 64)
		switch magnitude := math.Abs(number); {
		case notANumber != nil && len(token) <= shortWord && len(tokens) == 1:
			kinds = append(kinds, "answer "+token[:min(len(token), 2)])
		case notANumber != nil:
			kinds = append(kinds, fmt.Sprint("answer with a word of the length ", min(len(token), 4)))
		case magnitude <= 2 && number == math.Trunc(number):
			kinds = append(kinds, fmt.Sprint("answer ", number))
		default:
			const bitsPerStep = 8 // so that the limits of 16, 32 and 64 bits are passed
			kinds = append(kinds, fmt.Sprint("answer of so many bits ", number < 0, int(math.Log2(magnitude)+1)/bitsPerStep))
		}
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

func firstTokens(text string) []string {
	const firstBytes = 2000
	return strings.Fields(text[:min(len(text), firstBytes)])
}

// repeatedValues says which of the first values of the input the answer is equal to, as when it is n.
func repeatedValues(tc engine.TestCase) (kinds []string) {
	const firstValues = 4
	values := firstTokens(tc.Case.String())
	for place, value := range values[:min(len(values), firstValues)] {
		if value == strings.TrimSpace(tc.Answer) {
			kinds = append(kinds, fmt.Sprint("answer is the value at ", place))
		}
	}
	return kinds
}

// markLargestAnswer marks the tests whose answers have the largest number of all. They show a limit or a type that is too small.
func markLargestAnswer(tests []*test) {
	largestOf, largest := map[*test]float64{}, 0.0
	for _, t := range tests {
		for _, token := range firstTokens(t.Answer) {
			if number, err := strconv.ParseFloat(token, 64); err == nil && number > largestOf[t] {
				largestOf[t], largest = number, max(largest, number)
			}
		}
	}
	for t, number := range largestOf {
		if number == largest {
			t.sizes = append(t.sizes, "largest answer")
		}
	}
}
