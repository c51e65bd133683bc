package folder

import (
	"cmp"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
)

// The highest limits that a folder may set.
const (
	maxSeconds         = 3600
	maxMegabytes       = 1 << 16
	maxOutputMegabytes = 1 << 11
)

// These limits hold for a package that states none. A judge would work the time limit out
// from the accepted solutions, and the default is meant to be no stricter than that.
const (
	defaultPackageSeconds   = 5
	defaultPackageMegabytes = 2048
)

func durationOf(seconds float64) time.Duration {
	return time.Duration(seconds * float64(time.Second)).Round(time.Millisecond)
}

var packageLimitRules = []rule{
	// A judge works out a time limit with these.
	{"time_multiplier time_multipliers time_safety_margin time_resolution", doesNotMatter},
	{"validation_output validation_passes", doesNotMatter},
	{"code compilation_time compilation_memory validation_memory", effect{why: i18n.M("refute has a limit of its own for that")}},
}

// setPackageLimits takes the limits of problem.yaml. judgeSeconds is the time limit in a judge's own files, or 0.
func (l *loader) setPackageLimits(limits *settings, judgeSeconds float64) {
	const bytesPerMegabyte = 1 << 20
	l.Limits = engine.Limits{
		Time:           durationOf(cmp.Or(limits.number("time_limit", maxSeconds), judgeSeconds)),
		MemoryMB:       int(cmp.Or(limits.number("memory", maxMegabytes), defaultPackageMegabytes)),
		OutputBytes:    int64(limits.number("output", maxOutputMegabytes) * bytesPerMegabyte),
		HasNoAllowance: true,
	}
	l.CheckerTime = durationOf(limits.number("validation_time", maxSeconds))
	limits.leaveOutTheRest(packageLimitRules...)
	if l.Limits.Time != 0 {
		return
	}

	what := i18n.M("the judge's time limit: the package does not state it, so the description's holds (give --time-limit)")
	if l.Description == "" {
		l.Limits.Time = durationOf(defaultPackageSeconds)
		what = i18n.M("the judge's time limit: the package does not state it, so it is taken to be %d s (give --time-limit)",
			defaultPackageSeconds)
	}
	l.Limitations = append(l.Limitations, engine.Limitation{What: what, Affects: []engine.Verdict{engine.TLE}, LiftedBy: "time-limit"})
}
