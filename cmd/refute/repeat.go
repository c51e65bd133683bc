package main

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/submission"
	"github.com/refute/refute/internal/term"
)

// repeat returns a command line that shows the same failure.
func (v *verifyFlags) repeat(r *submission.Report) []string {
	return v.commandLine(r.Submission, v.Flags().Args()[:v.problemArguments()], v.casesOf(r))
}

// suggest returns this command line for one submission, and perhaps another problem.
func (v *verifyFlags) suggest(s submission.Submission, problemID string) string {
	problem := v.Flags().Args()[:v.problemArguments()]
	if problemID != v.options.Problem.ID {
		problem = []string{problemID}
	}
	if v.class != nil && v.class.HasUnpacked(s.Path) {
		s.Path = filepath.Base(s.Path)
	}
	return term.Command(v.commandLine(s, problem, nil))
}

func (v *verifyFlags) commandLine(s submission.Submission, problem, cases []string) []string {
	args := append([]string{"refute", v.Name()}, problem...)
	if strings.HasPrefix(s.Path, "-") {
		args = append(args, "./"+s.Path)
	} else if s.Command == nil {
		args = append(args, s.Path)
	}
	args = slices.Concat(args, v.parts.arguments(), cases)
	if s.Language != nil {
		args = append(args, "--lang", s.Language.ID)
	}
	for _, name := range []string{"save", "compiler", "flags", "strict", "sanitize", "time-limit", "memory-limit"} {
		if f := v.Flag(name); f.Changed {
			args = append(args, "--"+name+"="+f.Value.String())
		}
	}
	if s.Command != nil {
		args = append(append(args, "--"), s.Command...)
	}
	return args
}

// casesOf returns the flags that lead to a counterexample again.
func (v *verifyFlags) casesOf(r *submission.Report) (args []string) {
	if path := r.Counterexample.Path; path != "" {
		return []string{"--tests", path, "--budget", "0"}
	}
	args = []string{"--seed", strconv.FormatUint(v.options.Seed, 10)}
	_, casesFollowFromSeed := v.problem.anyProblem.(game.FamilyGenerator)
	switch {
	case casesFollowFromSeed:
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
