package fuzz

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/problem"
)

// A value is a case of a [GeneratedProblem].
type value struct {
	json string
	// choices are what the generator made it of. A saved case has none.
	choices []uint64
	// invalid is why it cannot be used.
	invalid error
}

func (v *value) Size() int       { return len(v.json) }
func (v *value) String() string  { return v.json + "\n" }
func (v *value) Validate() error { return v.invalid }

// copyOf takes a valid case, which has been read once before.
func copyOf[C any](c problem.Case) (own C) {
	_ = json.Unmarshal([]byte(c.String()), &own)
	return own
}

// values are the cases that a generator can draw. They implement [engine.Inputs].
type values[C any] struct {
	engine.SelfValidating
	generator *rapid.Generator[C]
}

func (values[C]) Read(name string, r io.Reader) iter.Seq2[engine.Entry, error] {
	return func(yield func(engine.Entry, error) bool) {
		var read C
		decoder := json.NewDecoder(r)
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&read); err != nil {
			yield(engine.Entry{}, &problem.Error{File: name, Line: 1, Err: fmt.Errorf("this is no %T in JSON: %w", read, err)})
			return
		}
		yield(engine.Entry{Case: valueOf(read), Line: 1}, nil)
	}
}

// NewGuide returns nil, since rapid and the fuzzer supply all the cases.
func (values[C]) NewGuide(engine.GuideOptions) engine.Guide { return nil }

func valueOf[C any](drawn C) *value {
	var back C
	text, err := json.Marshal(drawn)
	if err == nil {
		err = json.Unmarshal(text, &back)
	}
	if err == nil && !cmp.Equal(drawn, back, lenient...) {
		err = fmt.Errorf("it comes back changed (-drawn +read):\n%s", engine.Excerpt(cmp.Diff(drawn, back, lenient...)))
	}
	if err != nil {
		err = fmt.Errorf("a case of the type %T does not survive JSON, by which cases are copied and saved: %w", drawn, err)
	}
	return &value{json: string(text), invalid: err}
}

const choiceBytes = 8

// Nobody knows how many choices a generator needs. So it gets spare ones after those that
// were given, and more of them each time that they run out.
const (
	minSpare     = 1 << 8
	maxSpare     = 1 << 20
	spareGrowth  = 4
	attemptsEach = 3 // at each number of spare choices, for a generator that filters
)

// decode takes bytes for the first choices, and goes on with choices that follow from them.
func (in values[C]) decode(data []byte) problem.Case {
	var given []uint64
	for chunk := range slices.Chunk(data, choiceBytes) {
		var word [choiceBytes]byte
		copy(word[:], chunk)
		given = append(given, binary.LittleEndian.Uint64(word[:]))
	}
	more := rand.NewPCG(uint64(crc32.ChecksumIEEE(data)), 0)
	for spare := minSpare; spare <= maxSpare; spare *= spareGrowth {
		for range attemptsEach {
			choices := slices.Grow(slices.Clone(given), spare)
			for range spare {
				choices = append(choices, more.Uint64())
			}
			if v := in.drawWith(choices); v != nil {
				return v
			}
		}
		given = given[:len(given)/2] // they may be what the generator refuses
	}
	return &value{invalid: errors.New("the generator draws no case: it filters out nearly all, or they are very large")}
}

// drawWith returns nil if the choices are too few, or the generator refuses them.
func (in values[C]) drawWith(choices []uint64) (v *value) {
	data, _ := binary.Append(nil, binary.LittleEndian, choices) // it takes any slice of integers
	// MakeFuzz is the one way to give rapid its choices. It would skip a real test where they
	// do not serve, so it gets one of its own, on a goroutine that it may end.
	aside, ended := new(testing.T), make(chan struct{})
	go func() {
		defer close(ended)
		rapid.MakeFuzz(func(t *rapid.T) {
			v = valueOf(in.generator.Draw(t, "case"))
			v.choices = choices
		})(aside, data)
	}()
	<-ended
	if aside.Failed() {
		return &value{invalid: errors.New("the generator panicked or failed (rapid.Check on it alone shows where)")}
	}
	return v
}
