package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/show/export"
	"github.com/refute/refute/internal/term"
)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "export ID --out DIR", Short: "Write test data for another judge",
		Long: `Write the built-in suite, and --count generated cases, into a new or empty folder.

  plain   1.in, 1.out, 2.in, ...
  kattis  a legacy problem package, with statement, validator and solution`,
		Example: "  refute export 12100 --out tests/\n  refute export 17837 --format kattis --count 30 --out newgame2/",
	}
	flags := cmd.Flags()
	format := flags.String("format", "plain", "plain or kattis")
	out := flags.String("out", "", "the folder `DIR` to write")
	count := flags.Int("count", 0, "generated cases to add")
	seed := flags.Uint64("seed", 1, "the seed of the generated cases")
	complete(cmd, "format", "plain", "kattis")
	return onProblem(cmd, 0, 0, func(p game.Problem, _ []string) error {
		if *out == "" {
			return usageError(cmd, errors.New("--out is missing"))
		}
		if err := atLeast(cmd, "count", *count, 0); err != nil {
			return err
		}
		if err := export.CheckEmpty(*out); err != nil {
			return err
		}
		session := engine.NewSession(p.Engine(), engine.NewWorkers(1), engine.Options{Seed: *seed, Count: *count})
		session.AddSuite()
		write, err := startFormat(*format, p, *out, len(session.Stored)+*count)
		if err != nil {
			return err
		}
		written, err := export.Write(cmd.Context(), session, write)
		if err != nil {
			return err
		}
		return emit(styleOf(cmd).T("Wrote %d cases to %s.", written, term.Line(*out)) + "\n")
	})
}

func startFormat(name string, p game.Problem, dir string, tests int) (export.Format, error) {
	switch name {
	case "plain":
		return export.Plain(dir), nil
	case "kattis":
		return export.Kattis(p, dir, tests)
	}
	return nil, fmt.Errorf("the format is %q (allowed: plain, kattis)", name)
}
