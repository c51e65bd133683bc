package main

import (
	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/report"
)

func problemsCommand() *cobra.Command {
	return &cobra.Command{
		Use: "problems", Short: "List the problems, their limits and their stress families",
		Example: "  refute problems", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return emit(report.Problems(styleOf(cmd))) },
	}
}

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
