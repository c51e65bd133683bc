package describe_test

import (
	"errors"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/games"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/problem"
)

func TestPublicDescriptionsFitTheirSamples(t *testing.T) {
	for _, path := range publicDescriptions(t) {
		inputs, err := describe.ParseFile(path, 0)
		if err != nil {
			t.Error(err)
			continue
		}
		for _, sample := range testenv.Must(filepath.Glob(filepath.Dir(path) + "/*.in")) {
			if err := read(t, inputs, contents(sample)).Validate(); err != nil {
				t.Errorf("%s: %v", sample, err)
			}
		}
	}
}

// The meaning of a description is stored with it, so these rows may never change.
func TestWhatFitsAndWhatDoesNot(t *testing.T) {
	for _, row := range []struct{ description, fits, misfit, complaint string }{
		{"n in 1..3; a[n] in -5..5", "2\n-5 5", "2\n1 6", "case.in:2: "},
		{"n in 1..3; a[n] in 0..5", "1\n0", "2\n1", "case.in:2: "},
		{"n in 1..3", "3", "3 3", "case.in:1: "},
		{"n in 1..3", "3", "3\n3", "case.in:2: "},
		{"n in 0..9", "0", "07", "07"},
		{"n in 7/2..-7/2+8", "3", "5", "3"}, // a quotient is rounded down
		{"n in 1..10^9+7", "1000000007", "1000000008", "1000000007"},
		{"n in 1..9 step 2", "9", "4", "4"},
		{"x in 0..1 step 1e-2", "0.25", "0.255", "0.255"},
		{"n in -1|5..7 not 6", "-1", "6", "6"},
		{"a<b in 1..5", "1 2", "2 2", "case.in:1: "},
		{"a<=b in 1..5", "2 2", "3 2", "case.in:1: "},
		{"a!=b in 1..5", "3 2", "2 2", "case.in:1: "},
		{"2 lines: x y in 0..9 distinct", "1 2\n2 1", "1 2\n1 2", "case.in:2: "},
		{"a[3] in 1..9 sorted", "1 1 2", "2 1 3", "not in order"},
		{"a[3] in 1..9 increasing", "1 2 4", "1 1 2", "case.in:1: "},
		{"a[3] in 1..i", "1 2 1", "1 3 1", "3"},
		{"3 lines: u v in 1..4 tree", "1 2\n3 2\n4 1", "1 2\n2 3\n3 1", "tree"},
		{"2 lines: u v in 1..3 simple", "1 2\n2 3", "1 2\n2 1", "simple"},
		{"2 lines: u v in 1..3 connected", "1 2\n2 3", "1 2\n1 2", "do not connect"},
		{"2 lines: u v in 1..3 dag", "1 2\n1 2", "1 2\n2 1", "cycle"},
		{"s in [()]{1..9} balanced", "(())()", "())(", "balanced"},
		{"3 lines: g in [.#]{3} border(#)", "###\n#.#\n###", "###\n#..\n###", "border"},
		{"2 lines: g in [.SE]{2} once(S E)", "S.\n.E", "S.\nSE", "S"},
		{"s in [a-z ]{1..9}", "a b", "a B", "case.in:1: "},
		{"2 lines: 1, x in 0..9\n  or \"pop\"", "pop\n1 5", "pop\n2 5", "case.in:2: "},
		{"until \"0\": n in 1..9", "1\n2\n0", "1\n2", "case.in:"},
		{"t in 1..9; t times: n in 1..9; where sum(n) <= 9", "2\n4\n5", "2\n5\n5", "sum(n) <= 9"},
		{"a[2] in 1..9; k in a[1]..a[2]", "3 5\n4", "3 5\n6", "case.in:2: "},
		{"p in 1..99 where prime(p)", "97", "91", "prime(p)"},
	} {
		inputs := parse(t, row.description)
		if err := read(t, inputs, row.fits).Validate(); err != nil {
			t.Errorf("%s: %v", row.description, err)
		}
		if err := read(t, inputs, row.misfit).Validate(); err == nil || !strings.Contains(err.Error(), row.complaint) {
			t.Errorf("%s: on %q it says %v; want %q", row.description, row.misfit, err, row.complaint)
		}
	}
}

func TestProgramsGetTheCleanForm(t *testing.T) {
	inputs := parse(t, "n in 1..3; a[n] in 0..9")
	for _, text := range []string{
		"2\r\n1 2\r\n", "\ufeff2\n1 2\n", "  2 \n1\t 2  \n\n\n", "2\n1 2", "2\n1\u00a02\n",
		"\xff\xfe2\x00\r\x00\n\x001\x00 \x002\x00",
	} {
		if c := read(t, inputs, text); c.Validate() != nil || c.String() != "2\n1 2\n" {
			t.Errorf("%q is read as %q (%v)", text, c, c.Validate())
		}
	}
}

func TestTooMuchIsRefusedWithAPlace(t *testing.T) {
	inputs := parse(t, "until EOF: n in 0..1e9999")
	err := read(t, inputs, "1\n"+strings.Repeat("9", 10_001)).Validate()
	if err == nil || !strings.Contains(err.Error(), "case.in:2: ") || len(err.Error()) > 300 {
		t.Errorf("a number of 10,001 digits: %.400v", err)
	}
	for _, err := range inputs.Read("big.in", endless{}) {
		if _, hasPlace := errors.AsType[*problem.Error](err); !hasPlace || !strings.Contains(err.Error(), "64 MiB") {
			t.Errorf("an endless text: %v", err)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = "1\n"[i%2]
	}
	return len(p), nil
}

func TestDescriptionsOfTheBuiltInProblemsAgreeWithTheirValidators(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, p := range games.All {
		inputs := testenv.Must(describe.ParseFile("../../testdata/descriptions/"+p.Facts().ID+".refute", 0))
		described := inputs.Problem("")
		if described.TimeLimit != p.Facts().TimeLimit || described.MemoryMB != p.Facts().MemoryMB {
			t.Errorf("%s has other limits", p.Facts().ID)
		}
		var texts []string
		for i, e := range p.Suite() {
			texts = append(texts, e.Case.String(), testenv.Must(inputs.Generate(1, i)).String())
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
