package main

import (
	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/show/report"
)

func problemsCommand() *cobra.Command {
	return &cobra.Command{
		Use: "problems", Short: "List the problems, their limits and their stress families",
		Example: "  refute problems", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return emit(report.Problems(styleOf(cmd))) },
	}
}
