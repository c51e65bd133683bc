package stacks

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

func decodeBytes(data []byte) problem.Stacks { return decode(engine.NewTape(data)) }

func TestAnyBytesDecodeToACaseThatEncodesBack(t *testing.T) {
	t.Parallel()
	inputs := [][]byte{nil, make([]byte, 300), slices.Repeat([]byte{0xFF}, 300)}
	random := rand.NewChaCha8([32]byte{})
	for i := range 3000 {
		data := make([]byte, i%250)
		_, _ = random.Read(data) // it never fails
		inputs = append(inputs, data)
	}
	for _, data := range inputs {
		c := decodeBytes(data)
		if err := c.Validate(); err != nil {
			t.Fatalf("%v: %v", data, err)
		}
		if again := decodeBytes(encode(c)); again.String() != c.String() {
			t.Fatalf("this:\n%vcomes back as\n%v", c, again)
		}
	}
}

func TestSuiteEncodesBack(t *testing.T) {
	eachProblem(t, func(t *testing.T, _ ruleSet, p game.Game) {
		for _, c := range suiteOf(p) {
			if again := decodeBytes(encode(c)); again.String() != c.String() {
				t.Fatalf("this:\n%vcomes back as\n%v", c, again)
			}
		}
	})
}

func TestOneByteAsksForTheLargestBoard(t *testing.T) {
	if c := decodeBytes([]byte{maxSize - minSize}); c.Size() != maxSize {
		t.Errorf("got\n%v", c)
	}
}

func TestEnlargingKeepsTheAnswer(t *testing.T) {
	eachProblem(t, func(t *testing.T, r ruleSet, p game.Game) {
		for _, c := range suiteOf(p) {
			if large := enlarge(nil, c); large.Validate() != nil || r.solve(large) != r.solve(c) {
				t.Fatalf("this:\n%vbecomes\n%v", c, large)
			}
		}
	})
}

func TestShortInputsReachTheLimitsTogether(t *testing.T) {
	eachProblem(t, func(t *testing.T, r ruleSet, _ game.Game) {
		// Piece 10 carries two others onto red in the last row or column.
		atLimits := func(step game.Step) bool {
			p, a := step.Pieces[step.Piece], step.Action
			return step.Piece == 9 && len(a.Moved) == 3 && a.Reversed && max(p.Row, p.Col) == 11
		}
		for i := range 2000 {
			c := decodeBytes([]byte{byte(i), byte(i >> 8)})
			if r.ends(c) && slices.ContainsFunc(r.play(c), atLimits) {
				return
			}
		}
		t.Error("no input did")
	})
}
