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

// A test is a case with its answer and its features.
type test struct {
	engine.TestCase
	sizes, others []string
}

// A shaper is [engine.Inputs] that can tell the shapes of a case, such as "a is sorted".
type shaper interface {
	Shapes(problem.Case) []string
}

func newTest(p *engine.Problem, tc engine.TestCase) *test {
	t := &test{TestCase: tc, sizes: []string{fmt.Sprint("size ", bandOf(tc.Case))}, others: answerFeatures(tc.Answer)}
	if inputs, hasShapes := p.Inputs.(shaper); hasShapes {
		t.others = append(t.others, inputs.Shapes(tc.Case)...)
	}
	return t
}

func sizeFeatures(t *test) []string { return t.sizes }

func allFeatures(t *test) []string { return slices.Concat(t.sizes, t.others) }

// sizeOf goes by the bytes of a case that has no description.
func sizeOf(c problem.Case) int {
	if c.Size() == 0 {
		return len(c.String())
	}
	return c.Size()
}

// bandOf is 0 for a size of 1, 1 for up to 10, 2 for up to 100, and so on.
func bandOf(c problem.Case) int { return int(math.Ceil(math.Log10(float64(max(sizeOf(c), 1))))) }

// answerFeatures are the words of an answer, and the kinds of its numbers.
func answerFeatures(answer string) (features []string) {
	const firstBytes, shortWord = 2000, 12
	tokens := strings.Fields(answer[:min(len(answer), firstBytes)])
	features = append(features, fmt.Sprint("answer of so many tokens ", min(len(tokens), 3)))
	for _, token := range tokens {
		number, notANumber := strconv.ParseFloat(token, 64)
		switch magnitude := math.Abs(number); {
		case notANumber != nil && len(token) <= shortWord && len(tokens) == 1:
			features = append(features, "answer "+token[:min(len(token), 2)])
		case notANumber != nil:
			features = append(features, fmt.Sprint("answer with a word of the length ", min(len(token), 4)))
		case magnitude <= 2 && number == math.Trunc(number):
			features = append(features, fmt.Sprint("answer ", number))
		default:
			const bitsPerStep = 8 // so that the limits of 16, 32 and 64 bits are passed
			features = append(features, fmt.Sprint("answer of so many bits ", number < 0, int(math.Log2(magnitude)+1)/bitsPerStep))
		}
	}
	slices.Sort(features)
	return slices.Compact(features)
}
