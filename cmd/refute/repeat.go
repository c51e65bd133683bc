package main

import (
	"strconv"
	"strings"

	"github.com/refute/refute/internal/submission"
)

// repeat returns a command line that shows the same failure.
func (v *verifyFlags) repeat(r *submission.Report) []string {
	args := append([]string{"refute", v.Name()}, v.Flags().Args()[:v.problemArguments()]...)
	if strings.HasPrefix(r.Path, "-") {
		args = append(args, "./"+r.Path)
	} else if r.Command == nil {
		args = append(args, r.Path)
	}
	args = append(args, v.own.arguments()...)
	args = append(args, v.casesOf(r)...)
	if r.Language != nil {
		args = append(args, "--lang", r.Language.ID)
	}
	for _, name := range []string{"save", "compiler", "flags", "strict", "sanitize", "time-limit", "memory-limit"} {
		if f := v.Flag(name); f.Changed {
			args = append(args, "--"+name+"="+f.Value.String())
		}
	}
	if r.Command != nil {
		args = append(append(args, "--"), r.Command...)
	}
	return args
}

// casesOf returns the flags that lead to a counterexample again.
func (v *verifyFlags) casesOf(r *submission.Report) (args []string) {
	if path := r.Counterexample.Path; path != "" {
		return []string{"--tests", path, "--budget", "0"}
	}
	args = []string{"--seed", strconv.FormatUint(v.options.Seed, 10)}
	switch {
	case !v.options.Problem.IsUsers():
		// Duplicates are not counted, so the failing case's number may be higher than the count.
		args = append(args, "--count", strconv.Itoa(2*r.Cases))
	case v.Flags().Changed("count"):
		args = append(args, "--count", strconv.Itoa(v.options.Count))
	case v.Flags().Changed("budget"):
		args = append(args, "--budget", v.options.Budget.String())
	}
	for _, path := range v.options.Tests {
		args = append(args, "--tests", path)
	}
	return args
}
