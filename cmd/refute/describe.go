package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/describe/infer"
	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/term"
)

func describeCommand() *cobra.Command {
	return &cobra.Command{
		Use: "describe SAMPLE...", Short: "Draft a description from sample inputs",
		Long: `Print a description that all the samples fit. Samples show the layout, but not the
limits: finish the draft from the statement. - stands for stdin.`,
		Example: "  refute describe sample*.in > sum.refute",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return missingArgument(cmd, 0)
			}
			var samples []infer.Sample
			for _, path := range expanded(paths) {
				sample, err := readSample(path)
				if err != nil {
					return err
				}
				samples = append(samples, sample)
			}
			draft, _, err := infer.Describe(samples, infer.Draft)
			if err != nil {
				return err
			}
			return emit(term.Block(draft))
		},
	}
}

func readSample(path string) (sample infer.Sample, err error) {
	err = withFile(path, func(name string, src io.Reader) (err error) {
		sample.Name = name
		sample.Text, err = input.ReadText(name, src)
		return err
	})
	return sample, err
}
