package oracle

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/oracle/internal/shrink"
	"github.com/refute/refute/oracle/internal/suite"
	"github.com/refute/refute/problem"
)

var rebuild = flag.String("rebuild", "", "write the suites, probes and counterexamples into this testdata `folder`")

const suiteSeed = 2048

// TestRebuildSuites is `make suites`.
func TestRebuildSuites(t *testing.T) {
	if *rebuild == "" {
		t.Skip("run by `make suites`")
	}
	for _, p := range problems {
		t.Run(p.ID, func(t *testing.T) {
			t.Parallel()
			b := &suite.Builder{
				Seed: suiteSeed, Generator: p.generator, Faults: p.faults(), Solve: p.solve,
				Minimize: func(c problem.Case, entries []*suite.Entry, fails func(problem.Case) bool) problem.Case {
					var stored []Example
					for _, e := range entries {
						stored = append(stored, Example{Case: e.Case})
					}
					return p.minimize(shrink.New(t.Context(), p.passes, shrinkTries, fails), c, stored)
				},
			}
			var plan suite.Plan
			if p.Moves > 0 {
				plan = b.Tiles(p.Moves)
			} else {
				plan = b.Stacks(p.BottomOnly)
			}
			result, err := b.Build(plan)
			if err != nil {
				t.Fatal(err)
			}
			writeSuite(t, p, result)
		})
	}
}

func writeSuite(t *testing.T, p *Problem, result *suite.Result) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	confirmed := func(e *suite.Entry) int {
		check(differ("the answer to\n"+e.Case.String(), p.reference(e.Case), e.Answer))
		return e.Answer
	}
	cases, probes := filepath.Join(*rebuild, "suites", p.ID), filepath.Join(*rebuild, "suites", "probes", p.ID)
	check(os.RemoveAll(cases))
	check(os.RemoveAll(probes))
	for i, e := range result.Suite {
		check(atomicfile.WriteCase(filepath.Join(cases, fmt.Sprintf("%03d-%s", i+1, e.Family)), e.Case.String(), confirmed(e)))
	}
	for id, entries := range result.Probes {
		var text strings.Builder
		for _, e := range entries {
			fmt.Fprintf(&text, "%s=> %d\n", strings.ReplaceAll(e.Case.String(), "\n", " "), confirmed(e))
		}
		check(atomicfile.Write(filepath.Join(probes, id+".txt"), []byte(text.String())))
		_, err := p.Save(filepath.Join(*rebuild, "counterexamples"), result.Smallest[id].Case, result.Smallest[id].Answer)
		check(err)
	}
}
