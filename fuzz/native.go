package fuzz

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"flag"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
)

// Go fuzzes in worker processes, and ends one that takes ten seconds over an input.
// That leaves no time to shrink. So a worker only leaves a note of its failure, and
// the process that started the workers follows it up when the fuzzing is over.

const (
	fuzzingTimeout      = 9 * time.Second
	fuzzingNaiveTimeout = 800 * time.Millisecond
	// These tell the workers the path of the note, and how far a naive solver is quick.
	noteVariable   = "REFUTE_FUZZ_NOTE"
	boundsVariable = "REFUTE_FUZZ_BOUNDS"
)

// A note is an input that failed in a worker, and how.
type note struct {
	Data    []byte
	Failure string
}

func (s *subject) fuzz(f *testing.F) {
	f.Helper()
	for _, seed := range s.seeds {
		f.Add(seed)
	}
	if isWorker() {
		s.fuzzAsWorker(f)
	} else {
		s.fuzzAsParent(f)
	}
}

func isWorker() bool { return flagValue("test.fuzzworker") == "true" }

func inheritedBounds() (b describe.Bounds, exist bool) {
	return b, isWorker() && json.Unmarshal([]byte(os.Getenv(boundsVariable)), &b) == nil
}

// anySeeds start the fuzzer on a problem that has no suite.
func anySeeds() [][]byte {
	const count = 32
	seeds := [][]byte{{}}
	for i := range uint64(count) {
		seeds = append(seeds, randomBytes(i))
	}
	return seeds
}

func randomBytes(seed uint64) []byte {
	const words = 16
	var data []byte
	source := rand.NewPCG(seed, 0)
	for range words {
		data = binary.LittleEndian.AppendUint64(data, source.Uint64())
	}
	return data
}

func (s *subject) fuzzAsWorker(f *testing.F) {
	x := s.start(f, fuzzingTimeout)
	f.Fuzz(func(t *testing.T, data []byte) {
		failure, err := x.campaign.Try(t.Context(), engine.TestCase{Case: s.decode(data)})
		if failure != nil {
			t.Fail()
			err = leaveNote(os.Getenv(noteVariable), note{Data: data, Failure: whatFailed(*failure)})
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}

// fuzzAsParent also serves a plain `go test`, which runs the seeds in this process.
func (s *subject) fuzzAsParent(f *testing.F) {
	f.Helper()
	x := s.start(f, callTimeout)
	if isBeingFuzzed(f) {
		stopMinimizing(f)
		x = s.start(f, fuzzingTimeout)
	}
	x.addSaved(f)
	x.runStored(f)

	notePath := filepath.Join(f.TempDir(), "note.json")
	f.Setenv(noteVariable, notePath)
	if s.guide != nil {
		bounds, _ := json.Marshal(s.guide.Bounds()) // two numbers
		f.Setenv(boundsVariable, string(bounds))
	}
	hasFailed := false
	f.Fuzz(func(t *testing.T, data []byte) {
		if hasFailed {
			return // one counterexample is enough to read
		}
		failure, err := x.try(t, s.decode(data))
		hasFailed = failure != nil || err != nil
		x.failIf(t, failure, err)
	})

	n, err := readNote(notePath)
	if errors.Is(err, fs.ErrNotExist) {
		x.reportDiscarded(f)
		return
	} else if err != nil {
		f.Fatal(err)
	}
	c := s.decode(n.Data)
	failure, err := x.campaign.Try(f.Context(), engine.TestCase{Case: c})
	x.failIf(f, failure, err)
	f.Fatal(describeFlaky(c, n.Failure, "it passed"))
}

// leaveNote keeps the first note, if several workers fail.
func leaveNote(path string, n note) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(n), file.Close())
}

func readNote(path string) (n note, err error) {
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &n)
	}
	return n, err
}

// stopMinimizing keeps Go from spending up to a minute on each input that adds
// coverage, during which it fuzzes nothing. The engine shrinks the case itself.
func stopMinimizing(f *testing.F) {
	const name = "test.fuzzminimizetime"
	isGiven := false
	flag.Visit(func(given *flag.Flag) { isGiven = isGiven || given.Name == name })
	if isGiven {
		return
	}
	if err := flag.Set(name, "0s"); err != nil {
		f.Fatal(err)
	}
}

// isBeingFuzzed is false while a target only runs its seeds.
func isBeingFuzzed(f *testing.F) bool {
	pattern := flagValue("test.fuzz")
	matches, _ := regexp.MatchString(pattern, f.Name()) // package testing has checked it
	return pattern != "" && matches
}

func flagValue(name string) string {
	if f := flag.Lookup(name); f != nil {
		return f.Value.String()
	}
	return ""
}
