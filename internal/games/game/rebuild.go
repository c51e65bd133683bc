package game

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/store"
)

func (p *typed[C]) RebuildSuite(ctx context.Context, testdata string) error {
	suite, probes, err := p.chooseCases(ctx)
	if err != nil {
		return err
	}
	// Nothing is replaced before the reference has confirmed every answer.
	err = p.confirm(suite)
	for _, entries := range probes {
		err = errors.Join(err, p.confirm(entries))
	}
	if err != nil {
		return err
	}
	return errors.Join(p.writeSuite(testdata, suite), p.writeProbes(testdata, probes))
}

// chooseCases returns the suite, and the probes by fault id.
func (p *typed[C]) chooseCases(ctx context.Context) ([]*Entry[C], map[string][]*Entry[C], error) {
	planned, unplanned := splitByPlan(p.faults())
	b := &Builder[C]{Faults: planned, rules: &p.rules, drawn: map[string]int{}, isWrong: map[attempt[C]]bool{}}
	plan := p.rules.Plan(b)
	probes, err := b.chooseProbes(ctx, plan, planned)
	if err != nil {
		return nil, nil, err
	}
	suite, err := b.chooseSuite(plan, probes)
	if err != nil {
		return nil, nil, err
	}
	unplannedProbes, err := b.probeUnplanned(ctx, plan, suite, unplanned)
	if err != nil {
		return nil, nil, err
	}
	// A case that is added may push out the only one that caught another variant.
	for {
		catchers := b.catchersOfMissed(suite, unplanned, unplannedProbes)
		if len(catchers) == 0 {
			break
		}
		plan.Required = slices.Concat(plan.Required, catchers)
		suite, err = b.chooseSuite(plan, probes)
		if err != nil {
			return nil, nil, err
		}
	}
	for faultID, entries := range unplannedProbes {
		probes[faultID] = distinct(probes[faultID], entries)
	}
	return suite, probes, nil
}

func (p *typed[C]) confirm(entries []*Entry[C]) error {
	for _, e := range entries {
		if right := p.rules.Reference(e.Case); right != e.Answer {
			return i18n.Errorf("the reference gives %d, and the optimized solver %d, on\n%v", right, e.Answer, e.Case)
		}
	}
	return nil
}

func confirmed[C Case[C]](e *Entry[C]) engine.TestCase {
	return engine.TestCase{Case: e.Case, Answer: strconv.Itoa(e.Answer), Trust: engine.Confirmed}
}

func (p *typed[C]) writeSuite(testdata string, suite []*Entry[C]) error {
	dir := filepath.Join(testdata, "suites", p.rules.ID)
	err := os.RemoveAll(dir)
	for i, e := range suite {
		name := filepath.Join(dir, fmt.Sprintf("%03d-%s", i+1, e.Family))
		err = errors.Join(err, store.Write(name, confirmed(e)))
	}
	return err
}

// writeProbes writes a file for each fault, a case a line, and saves the smallest.
func (p *typed[C]) writeProbes(testdata string, probes map[string][]*Entry[C]) error {
	dir := filepath.Join(testdata, "suites", "probes", p.rules.ID)
	err := os.RemoveAll(dir)
	for faultID, entries := range probes {
		var text []byte
		for _, e := range entries {
			text = fmt.Appendf(text, "%s=> %d\n", strings.ReplaceAll(e.Case.String(), "\n", " "), e.Answer)
		}
		_, saveErr := store.Save(filepath.Join(testdata, "counterexamples"), p.rules.ID, confirmed(entries[0]))
		err = errors.Join(err, saveErr, atomicfile.Write(filepath.Join(dir, faultID+".txt"), text))
	}
	return err
}
