package run

import (
	"slices"
	"strings"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/run/sandbox"
)

const (
	// A program that runs out of time after printing over 1/floodShare of its output limit is flooding.
	floodShare = 16
	// Unless a run was measured exactly, a peak of memory below this may be the sandbox helper's own.
	minTrustedKB = 24 << 10
)

// outcome classifies the result of a fresh run. If it passed several limits, the first case below counts.
func (r *Runner) outcome(result sandbox.Result, measured bool) engine.Outcome {
	o := engine.Outcome{Output: string(result.Stdout), Exit: result.Exit, CPU: result.CPU}
	o.Stderr = lang.RestoreFileName(string(result.Stderr), r.program.Name)
	if measured || result.MemoryKB > minTrustedKB {
		o.MemoryKB = result.MemoryKB
	}
	stalled := result.Stopped == sandbox.IdleLimit
	late := stalled || result.Stopped == sandbox.CPULimit || result.CPU > r.limits.CPU
	crashed := result.Exit != 0 || result.Signal != 0
	refusal := r.program.Language.OutOfMemory
	wasRefusedMemory := refusal != "" && strings.Contains(o.Stderr, refusal)

	switch {
	case result.Stopped == sandbox.ProcessLimit:
		o.Ending = engine.Crashed
		o.Message = i18n.M("it started more than %d processes", maxProcesses)
	case result.Stopped == sandbox.OutputLimit:
		o.Ending = engine.Flooded
	case result.Stopped == sandbox.MemoryLimit || o.MemoryKB > r.limits.MemoryKB:
		o.Ending = engine.OutOfMemory
	case stalled:
		o.Ending = engine.Stalled
	case late:
		o.Ending = engine.OutOfTime
		o.WasFlooding = int64(len(result.Stdout)) > r.limits.OutputBytes/floodShare
	case crashed && wasRefusedMemory:
		o.Ending = engine.OutOfMemory
		o.Message = i18n.Verbatim(excerpt(o.Stderr))
	case crashed:
		o.Ending = engine.Crashed
		o.Message = i18n.Join("\n", result.Describe(), i18n.Verbatim(excerpt(o.Stderr)))
	}
	return o
}

// excerpt shortens stderr. Some runtimes name the error first and some last, so
// it keeps a little of the start too.
func excerpt(text string) string {
	const first, last, maxLineBytes = 5, 10, 300
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if len(lines) > first+1+last {
		lines = slices.Concat(lines[:first], []string{"..."}, lines[len(lines)-last:])
	}
	for i, line := range lines {
		if len(line) > maxLineBytes {
			lines[i] = "..." + strings.ToValidUTF8(line[len(line)-maxLineBytes:], "")
		}
	}
	return strings.Join(lines, "\n")
}
