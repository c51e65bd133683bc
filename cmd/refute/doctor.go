package main

import (
	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/show/report"
)

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use: "doctor", Short: "Show the compilers found, and what can be enforced on this machine",
		Example: "  refute doctor", Args: cobra.NoArgs, Annotations: map[string]string{cleansUp: "yes"},
		RunE: func(cmd *cobra.Command, _ []string) error {
			text, err := report.Doctor(styleOf(cmd))
			if err != nil {
				return err
			}
			return emit(text)
		},
	}
}
