package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/store"
)

// write replaces a problem's files, unless the reference disagrees with one of the answers.
func (b *builder[C]) write(testdata string, cases []*entry[C], probes probeSets[C]) error {
	err := b.confirm(cases)
	for _, entries := range probes {
		err = errors.Join(err, b.confirm(entries))
	}
	if err != nil {
		return err
	}
	return errors.Join(b.writeSuite(testdata, cases), b.writeProbes(testdata, probes))
}

func (b *builder[C]) confirm(entries []*entry[C]) error {
	for _, e := range entries {
		if right := b.rules.Reference(e.input); right != e.answer {
			return fmt.Errorf("the reference gives %d, and the optimized solver %d, on\n%v", right, e.answer, e.input)
		}
	}
	return nil
}

func (e *entry[C]) confirmed() engine.TestCase {
	return engine.TestCase{Case: e.input, Answer: strconv.Itoa(e.answer), Trust: engine.Confirmed}
}

func (b *builder[C]) writeSuite(testdata string, cases []*entry[C]) error {
	dir := filepath.Join(testdata, "suites", b.rules.ID)
	err := os.RemoveAll(dir)
	for i, e := range cases {
		name := filepath.Join(dir, fmt.Sprintf("%03d-%s", i+1, e.family))
		err = errors.Join(err, store.Write(name, e.confirmed()))
	}
	return err
}

// writeProbes writes a file for each fault with one case a line, and saves its smallest counterexample.
func (b *builder[C]) writeProbes(testdata string, probes probeSets[C]) error {
	dir := filepath.Join(testdata, "suites", "probes", b.rules.ID)
	err := os.RemoveAll(dir)
	for faultID, entries := range probes {
		var text []byte
		for _, e := range entries {
			text = fmt.Appendf(text, "%s=> %d\n", strings.ReplaceAll(e.input.String(), "\n", " "), e.answer)
		}
		_, saveErr := store.Saved{Dir: filepath.Join(testdata, "counterexamples"), ID: b.rules.ID}.Add(entries[0].confirmed())
		err = errors.Join(err, saveErr, atomicfile.Write(filepath.Join(dir, faultID+".txt"), text))
	}
	return err
}
