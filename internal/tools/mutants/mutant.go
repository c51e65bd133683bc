package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A mutant is one planted fault: a text in a file, and what takes its place.
type mutant struct {
	name             string
	target           string // the fuzz target that should find it
	tags             string // build tags, if any
	file             string // from the root of the module, with slashes
	oldText, newText string
}

var targets = []string{"Fuzz12100", "Fuzz12094", "Fuzz17780", "Fuzz17837"}

// problemID names the folder in which the target saves its counterexamples.
func (m mutant) problemID() string { return strings.TrimPrefix(m.target, "Fuzz") }

func (m mutant) needsAVX2() bool { return strings.HasSuffix(m.file, "_amd64.s") }

// plant returns the source of m's file with the change in it.
func (m mutant) plant(source string) (string, error) {
	if n := strings.Count(source, m.oldText); n != 1 {
		return "", fmt.Errorf("%s has %q %d times (the old text must occur once)", m.file, m.oldText, n)
	}
	return strings.Replace(source, m.oldText, m.newText, 1), nil
}

func readMutants(path string) ([]mutant, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parseMutants(path, string(text))
}

// parseMutants reads the format that the top of testdata/mutants.txt describes.
func parseMutants(path, text string) ([]mutant, error) {
	var mutants []mutant
	var fields map[string]string                   // of the entry that is being read; nil between entries
	start := 0                                     // the line on which that entry starts
	lines := append(strings.Split(text, "\n"), "") // a blank line ends the last entry too
	for i, line := range lines {
		line = strings.TrimSpace(line)
		switch {
		case strings.HasPrefix(line, "#"):
		case line != "":
			if fields == nil {
				fields = map[string]string{}
				start = i + 1
			}
			key, value, _ := strings.Cut(line, " ")
			if _, twice := fields[key]; twice || !slices.Contains(keys, key) {
				return nil, fmt.Errorf("%s:%d: found the key %q (allowed, once each: %s)",
					path, i+1, key, strings.Join(keys, ", "))
			}
			fields[key] = strings.TrimSpace(value)
		case fields != nil:
			m, err := newMutant(fields, mutants)
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %w", path, start, err)
			}
			mutants = append(mutants, m)
			fields = nil
		}
	}
	return mutants, nil
}

var keys = []string{"name", "target", "tags", "file", "old", "new"}

func newMutant(fields map[string]string, earlier []mutant) (mutant, error) {
	m := mutant{
		name:    fields["name"],
		target:  fields["target"],
		tags:    fields["tags"],
		file:    fields["file"],
		oldText: fields["old"],
		newText: fields["new"],
	}
	_, hasNew := fields["new"]
	sameName := func(other mutant) bool { return other.name == m.name }
	switch {
	case m.name == "" || m.oldText == "" || !hasNew:
		return m, errors.New("the entry is incomplete (it needs name, target, file, old and new)")
	case slices.ContainsFunc(earlier, sameName):
		return m, fmt.Errorf("the name %s is taken (each mutant needs its own)", m.name)
	case !slices.Contains(targets, m.target):
		return m, fmt.Errorf("%q is not a target (allowed: %s)", m.target, strings.Join(targets, ", "))
	case !filepath.IsLocal(m.file):
		return m, fmt.Errorf("%q is not a file of the module (give its path from the root)", m.file)
	case m.oldText == m.newText:
		return m, errors.New("the old and the new text are the same (a mutant must change something)")
	}
	return m, nil
}
