// Package judge runs one program on one case and gives the verdict. It knows
// nothing of what the cases mean.
package judge

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"github.com/refute/refute/internal/sandbox"
)

// A Verdict is as on a contest judge.
type Verdict string

// The verdicts.
const (
	AC  Verdict = "AC"
	WA  Verdict = "WA"
	TLE Verdict = "TLE"
	MLE Verdict = "MLE"
	RE  Verdict = "RE"
	OLE Verdict = "OLE"
	CE  Verdict = "CE"
)

// An Outcome is one run.
type Outcome struct {
	Verdict Verdict
	Output  string
	Message string // how it crashed, and the end of stderr
	Stderr  string
	CPU     time.Duration
	// MemoryKB is 0 if the run did not measure it.
	MemoryKB int64
	Stopped  sandbox.Limit
	Fresh    bool // it had a process of its own
	Alone    bool // nothing else of refute's ran meanwhile
}

// Answered reports whether the program ended normally, so that its output counts.
func (o Outcome) Answered() bool { return o.Verdict == AC || o.Verdict == WA }

// Agrees reports whether two runs of a case show the same behaviour.
func (o Outcome) Agrees(other Outcome) bool {
	return o.Verdict == other.Verdict && (o.Verdict != WA || sameTokens(o.Output, other.Output))
}

// sameTokens splits at ASCII spaces only, as a judge does.
func sameTokens(a, b string) bool {
	space := func(r rune) bool { return r == ' ' || '\t' <= r && r <= '\r' }
	return slices.Equal(strings.FieldsFunc(a, space), strings.FieldsFunc(b, space))
}

const (
	// A program that has printed this much when its time runs out is flooding.
	floodBytes = 64 << 10
	// An unmeasured peak below this may be the sandbox's own.
	trustedKB = 24 << 10
)

func (j *Judge) outcome(r sandbox.Result, measured bool, expected string) Outcome {
	o := Outcome{Output: string(r.Stdout), Stderr: string(r.Stderr), CPU: r.CPU, Stopped: r.Stopped, Fresh: true}
	if measured || r.MemoryKB > trustedKB {
		o.MemoryKB = r.MemoryKB
	}
	crashed, refused := r.Exit != 0 || r.Signal != 0, j.program.Language.OutOfMemory
	late := r.Stopped == sandbox.CPULimit || r.Stopped == sandbox.IdleLimit || r.CPU > j.limits.CPU
	switch {
	case r.Stopped == sandbox.ProcessLimit:
		o.Verdict, o.Message = RE, "it started more than 64 processes"
	case r.Stopped == sandbox.OutputLimitHit || late && len(r.Stdout) > floodBytes:
		o.Verdict = OLE
	case r.Stopped == sandbox.MemoryLimit || o.MemoryKB > j.limits.MemoryKB:
		o.Verdict = MLE
	case late:
		o.Verdict = TLE
	case crashed && refused != "" && bytes.Contains(r.Stderr, []byte(refused)):
		o.Verdict, o.Message = MLE, lastLines(o.Stderr)
	case crashed:
		o.Verdict, o.Message = RE, strings.TrimSpace(r.Describe()+"\n"+lastLines(o.Stderr))
	default:
		o.Verdict = compare(o.Output, expected)
	}
	return o
}

func compare(output, expected string) Verdict {
	if sameTokens(output, expected) {
		return AC
	}
	return WA
}

// lastLines shortens stderr. Some runtimes name the error first and some last, so
// it keeps a little of the start too.
func lastLines(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if len(lines) > 16 {
		lines = slices.Concat(lines[:5], []string{"..."}, lines[len(lines)-10:])
	}
	for i, line := range lines {
		if len(line) > 300 {
			lines[i] = "..." + strings.ToValidUTF8(line[len(line)-300:], "")
		}
	}
	return strings.Join(lines, "\n")
}
