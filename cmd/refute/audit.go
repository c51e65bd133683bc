package main

import (
	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/audit"
	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/show/report"
	"github.com/refute/refute/internal/testset"
)

func auditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "audit ID DIR", Short: "Say which known faults a test set misses",
		Long: `Check a test set: which known faults it lets through, which files are invalid,
and which stored answers (NAME.ans or NAME.out) are wrong. Any of these makes
the exit status 1.`,
		Example: "  refute audit 17837 tests/",
	}
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object")
	return addProblemFlags(cmd, custom.ToValidate).onProblem(1, 1, func(p *openedProblem, args []string) error {
		catalog, err := feature[game.FaultCatalog](p, cmd.Name())
		if err != nil {
			return err
		}
		result, err := audit.Examine(cmd.Context(), p.Engine(), catalog, args[0])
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
