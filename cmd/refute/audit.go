package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/audit"
	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/show/report"
	"github.com/refute/refute/internal/testset"
)

func auditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "audit PROBLEM DIR", Short: "Say which wrong programs a test set lets through",
		Long: `Check a test set: which wrong programs it lets through, which files are invalid,
and which stored answers (NAME.ans or NAME.out) are wrong. Any of these makes
the exit status 1.

For a built-in problem, the wrong programs are its known faults. For one of your
own, they are mutants of the reference, and those of --kill and of its folder.`,
		Example:     "  refute audit 17837 tests/\n  refute audit sum.refute tests/ --reference right.cpp --kill wrong/",
		Annotations: map[string]string{cleansUp: "yes"},
	}
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object")
	coverage := addCoverageFlags(cmd)
	return addProblemFlags(cmd, custom.ToJudge, allParts...).onProblem(1, 1, func(p *openedProblem, args []string) error {
		var result *audit.Result
		err := coverage.check(p)
		if err == nil {
			err = p.onceBuilt(func() (err error) {
				result, err = examine(cmd.Context(), p, coverage, args[0])
				return err
			})
		}
		if err != nil {
			return err
		}
		if result.PassedOver != nil {
			warn(testset.PassedOverNote(result.PassedOver))
		}
		text := report.AuditText(styleOf(cmd), result)
		if *asJSON {
			text = report.AuditJSON(result)
		}
		if err := emit(text); err != nil || result.Passed() {
			return err
		}
		return atFault
	})
}

func examine(ctx context.Context, p *openedProblem, coverage *coverageFlags, path string) (*audit.Result, error) {
	if catalog, isBuiltIn := p.anyProblem.(game.FaultCatalog); isBuiltIn {
		return audit.Examine(ctx, p.Engine(), catalog, path)
	}
	if p.own.Reference() == nil {
		return nil, custom.ErrNoReference
	}
	if p.Engine().Inputs.NewGuide(engine.GuideOptions{}) == nil {
		return nil, i18n.Errorf("no case can be generated: give --input or --generator")
	}
	o, err := coverage.options(p, p.newParallelSession(engine.Options{Seed: 1}))
	if err != nil {
		return nil, err
	}
	return audit.ExamineOwn(ctx, o, path)
}
