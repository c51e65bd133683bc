// Command mutants measures the fuzz targets. It plants the mutants of
// testdata/mutants.txt in a copy of the checkout, one at a time, and fuzzes each
// from an empty cache. A mutant is found if the run fails and saves a counterexample,
// so the figures mean something only while the targets pass on the checkout itself.
//
// The exit status is 1 if a mutant was not found, and 2 after an error.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/cpu"
)

const defaultList = "testdata/mutants.txt"

type options struct {
	list, pattern   string
	fuzzTime, grace time.Duration
	workers         int
	verbose         bool
}

// A verdict is what a mutant's line says of it.
type verdict string

const (
	found    verdict = "found"
	missed   verdict = "MISSED"
	notSaved verdict = "not-saved" // the run failed, but left no counterexample
	skipped  verdict = "skipped"
)

func main() {
	var opts options
	flag.StringVar(&opts.list, "file", "", "read the mutants from this `path`, not from "+defaultList)
	flag.StringVar(&opts.pattern, "run", "", "plant only the mutants whose name matches this `regexp`")
	flag.DurationVar(&opts.fuzzTime, "fuzztime", 10*time.Second, "how long to fuzz each mutant")
	flag.DurationVar(&opts.grace, "grace", 2*time.Minute, "stop a run that outlasts -fuzztime by this much")
	flag.IntVar(&opts.workers, "parallel", runtime.GOMAXPROCS(0), "how many workers the fuzzer has")
	flag.BoolVar(&opts.verbose, "v", false, "print the output of each run, and the case that it saved")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	counts, err := run(ctx, opts)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "mutants:", err)
		os.Exit(2)
	}
	escaped := counts[missed] + counts[notSaved]
	fmt.Printf("%d of %d found; %d missed, %d not saved, %d skipped\n",
		counts[found], counts[found]+escaped, counts[missed], counts[notSaved], counts[skipped])
	if escaped > 0 {
		os.Exit(1)
	}
}

// run prints a line for each mutant, and counts the verdicts.
func run(ctx context.Context, opts options) (map[verdict]int, error) {
	if opts.fuzzTime <= 0 || opts.grace <= 0 || opts.workers <= 0 {
		return nil, fmt.Errorf("-fuzztime is %v, -grace %v and -parallel %d (each must be above 0)",
			opts.fuzzTime, opts.grace, opts.workers)
	}
	root, err := moduleRoot(ctx)
	if err != nil {
		return nil, err
	}
	mutants, err := choose(root, opts)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "refute-mutants-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	w, err := newWorkspace(root, dir)
	if err != nil {
		return nil, err
	}

	counts := map[verdict]int{}
	for _, m := range mutants {
		v, err := try(ctx, w, m, opts)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", m.name, err)
		}
		counts[v]++
	}
	return counts, nil
}

func moduleRoot(ctx context.Context) (string, error) {
	out, err := exec.CommandContext(ctx, "go", "env", "GOMOD").Output()
	if err != nil {
		return "", fmt.Errorf("go env GOMOD: %w", err)
	}
	goMod := strings.TrimSpace(string(out))
	if filepath.Base(goMod) != "go.mod" {
		return "", fmt.Errorf("GOMOD is %q (run this inside the checkout)", goMod)
	}
	return filepath.Dir(goMod), nil
}

// choose returns the mutants that the options ask for.
func choose(root string, opts options) ([]mutant, error) {
	pattern, err := regexp.Compile(opts.pattern)
	if err != nil {
		return nil, fmt.Errorf("-run: %w", err)
	}
	list := opts.list
	if list == "" {
		list = filepath.Join(root, defaultList)
	}
	mutants, err := readMutants(list)
	if err != nil {
		return nil, err
	}
	mutants = slices.DeleteFunc(mutants, func(m mutant) bool { return !pattern.MatchString(m.name) })
	if len(mutants) == 0 {
		return nil, fmt.Errorf("%s has no mutant whose name matches %q", list, opts.pattern)
	}
	return mutants, nil
}

// try plants and fuzzes one mutant, and prints its line.
func try(ctx context.Context, w workspace, m mutant, opts options) (verdict, error) {
	const line = "%-9s  %-44s  %s  %s\n"
	if m.needsAVX2() && !cpu.X86.HasAVX2 {
		fmt.Printf(line, skipped, m.name, m.target, "this machine has no AVX2")
		return skipped, nil
	}
	if err := w.build(ctx, m); err != nil {
		return "", err
	}
	r, err := w.fuzz(ctx, m, opts)
	if err != nil {
		return "", err
	}
	fmt.Printf(line, r.verdict(), m.name, m.target, r.details())
	if opts.verbose {
		fmt.Printf("%s%s\n", r.output, r.saved)
	}
	return r.verdict(), nil
}

func (r result) verdict() verdict {
	switch {
	case !r.failed:
		return missed
	case r.saved == "":
		return notSaved
	}
	return found
}

func (r result) details() string {
	text := fmt.Sprintf("%5.1f s", r.took.Seconds())
	if numbers := strings.Fields(r.saved); len(numbers) > 0 {
		size := numbers[0] // a case of either game starts with N
		text += fmt.Sprintf("  N=%-2s  %d bytes", size, len(r.saved))
	}
	if r.timedOut {
		text += "  timed out"
	}
	return text
}
