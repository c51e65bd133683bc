package custom

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
)

// A convention is how a checker is called, and how it responds.
type convention struct {
	call func(input, want, got string) run.Call
	// read takes a run that ended by itself.
	read func(engine.Outcome) response
}

// A response is what a checker says of an output.
type response struct {
	kind   responseKind
	points float64 // if it is scored
	reason i18n.Message
}

type responseKind int

const (
	failed responseKind = iota // the checker itself did
	rejected
	scored
	accepted
)

var (
	testlib = convention{call: callTestlib, read: readTestlib}
	kattis  = convention{call: callKattis, read: readKattis}
)

// The files that a checker or an interactor is given.
const inputFile, outputFile, answerFile = "case.in", "case.out", "case.ans"

func callTestlib(input, want, got string) run.Call {
	return run.Call{
		Args:  []string{inputFile, outputFile, answerFile},
		Files: map[string]string{inputFile: input, outputFile: got, answerFile: want},
	}
}

// testlib's exit statuses can be redefined, and that of a partial score is the score itself. The
// words that it starts its message with are always the same.
var (
	testlibPoints   = regexp.MustCompile(`(?m)^(?:points |partially correct \()(\d+(?:\.\d+)?)`)
	testlibRejected = regexp.MustCompile(`(?m)^(?:wrong answer|wrong output format|unexpected eof) `)
	testlibFailed   = regexp.MustCompile(`(?m)^FAIL `)
)

func readTestlib(o engine.Outcome) response {
	const right, wrong, wrongFormat = 0, 1, 2
	r := response{reason: reasonOf(o)}
	switch points := testlibPoints.FindStringSubmatch(o.Stderr); {
	case points != nil && (o.Exit != right || strings.HasPrefix(points[0], "partially")):
		r.kind = scored
		r.points, _ = strconv.ParseFloat(points[1], 64) // the pattern matches a number
	case o.Exit == right:
		r.kind = accepted
	case o.Exit == wrong || o.Exit == wrongFormat:
		r.kind = rejected
	case testlibRejected.MatchString(o.Stderr) && !testlibFailed.MatchString(o.Stderr):
		r.kind = rejected
	}
	return r
}

// The exit statuses of a Kattis validator, and the files that it may write.
const (
	kattisRight, kattisWrong = 42, 43

	messageFile    = "judgemessage.txt"
	scoreFile      = "score.txt"
	multiplierFile = "score_multiplier.txt"
)

func callKattis(input, want, got string) run.Call {
	return run.Call{
		Stdin:   got,
		Args:    []string{inputFile, answerFile, "./"},
		Files:   map[string]string{inputFile: input, answerFile: want},
		Results: []string{messageFile, scoreFile, multiplierFile},
	}
}

func readKattis(o engine.Outcome) response {
	o.Stderr += o.Files[messageFile]
	r := response{reason: reasonOf(o)}
	score, multiplier := engine.Trim(o.Files[scoreFile]), engine.Trim(o.Files[multiplierFile])
	number, notANumber := strconv.ParseFloat(cmp.Or(multiplier, score, "1"), 64)
	switch {
	case o.Exit == kattisWrong:
		r.kind = rejected
	case o.Exit != kattisRight || notANumber != nil:
		r.kind = failed
	case multiplier != "" && number < 1:
		r.kind, r.reason = rejected, i18n.M("it gets only %s times the full score", multiplier)
	case multiplier == "" && score != "":
		r.kind, r.points = scored, number
	default:
		r.kind = accepted
	}
	return r
}
