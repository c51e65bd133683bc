package describe_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/testenv"
)

func TestDescriptionsOfTheBuiltInProblemsAgreeWithTheirValidators(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, p := range games.All {
		inputs := testenv.Must(describe.ParseFile("../../testdata/descriptions/"+p.Facts().ID+".refute", 0))
		if limits := inputs.Limits(); limits.Time != p.Facts().TimeLimit || limits.MemoryMB != p.Facts().MemoryMB {
			t.Errorf("%s has other limits", p.Facts().ID)
		}
		var texts []string
		for _, tc := range slices.AppendSeq(slices.Clone(p.Suite()), engine.Sample(inputs, 1, len(p.Suite()))) {
			texts = append(texts, tc.Case.String())
		}
		verdicts := map[bool]int{}
		for _, valid := range texts {
			for _, text := range []string{valid, withATokenChanged(random, valid), withATokenChanged(random, valid)} {
				builtIn := isCleanCaseOf(p, text)
				verdicts[builtIn]++
				if err := read(t, inputs, text).Validate(); (err == nil) != builtIn {
					t.Fatalf("the built-in validator says %v, and the description %v, of\n%s", builtIn, err, text)
				}
			}
		}
		if verdicts[true] <= len(texts) || verdicts[false] < len(texts)/2 {
			t.Errorf("too few changes were valid, or too few invalid: %v", verdicts)
		}
	}
}

func withATokenChanged(random *rand.Rand, text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	row := random.IntN(len(lines))
	tokens := strings.Fields(lines[row])
	nearLimits := []int{-1, 0, 1, 2, 3, 4, 5, 11, 13, 21, 1024, 2048}
	tokens[random.IntN(len(tokens))] = strconv.Itoa(nearLimits[random.IntN(len(nearLimits))])
	lines[row] = strings.Join(tokens, " ")
	return strings.Join(lines, "\n") + "\n"
}

// isCleanCaseOf leaves out what the reader of pasted boards forgives.
func isCleanCaseOf(p game.Game, text string) bool {
	c, err := p.NewReader("", strings.NewReader(text)).Next()
	return err == nil && c.String() == text
}
