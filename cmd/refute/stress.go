package main

import (
	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/i18n"
)

func stressCommand() *cobra.Command {
	v := newVerifyFlags(&cobra.Command{
		Use:   "stress (SOURCE... | -- COMMAND [ARG...]) [--reference PROGRAM] --input TEXT",
		Short: "Test a solution of any problem against a brute force",
		Long: `Compare a solution with a reference on cases that are made from a description of
the input: one line for each line of it, with ; for a line break.

  n m in 1..100             two numbers
  a[n] in -1e9..1e9         a line of n numbers
  m lines: u v in 1..n      m lines of two
  s in [a-z]{1..50}         a word
  t times: ...              test cases

Or give a --generator of your own: a description is then guessed from its cases.

Without a reference, a --checker or an --interactor can judge the solution. With
none of them, refute looks only for crashes and other faults that need no answer.

The first failure is shrunk and saved. This is verify, with the problem given by
flags. docs/descriptions.md has the whole language.`,
		Example: `  refute stress main.cpp --reference brute.py --input 'n in 1..2e5; a[n] in -1e9..1e9'
  refute stress main.py --reference brute.cpp --input tree.refute --tests big.in
  refute stress main.cpp --reference brute.py --generator gen.py
  refute stress class/ --reference right.cpp --input maze.refute --validator solvable.py`,
	}, customDefaults.budget)
	v.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) == 0:
			return missingArgument(cmd, 0)
		case v.parts.input == "" && v.parts.generator == "" && v.options.Tests == nil:
			return usageError(cmd, i18n.Errorf("the cases must come from somewhere: give --input, --generator or --tests"))
		}
		if cmd.ArgsLenAtDash() < 0 {
			args = expanded(args)
		}
		return v.parts.withProblem("", args, v.run)
	}
	return v.Command
}
