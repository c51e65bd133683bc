// Command refute finds the smallest case on which a solution of Baekjoon 12100,
// 12094, 17780 or 17837 is wrong, and says why. See `refute --help`.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/games"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/term"
)

// A status is an exit status whose reason has been printed.
type status int

const (
	atFault     status = 1 // the thing examined is wrong
	unable      status = 2 // refute could not do what was asked
	interrupted status = 130
)

func (s status) Error() string { return fmt.Sprint("exit status ", int(s)) }

// orNil makes an error of a status that is not 0.
func (s status) orNil() error {
	if s == 0 {
		return nil
	}
	return s
}

// version is set by `make dist`.
var version string

// cleansUp marks a command that watches its context, instead of being cut off.
const cleansUp = "cleans-up"

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// A later Ctrl-C ends it at once; two that come together, as from timeout(1), do not.
	context.AfterFunc(ctx, func() { time.AfterFunc(2*time.Second, stop) })
	err := newRoot().ExecuteContext(ctx)
	if ctx.Err() != nil {
		err = interrupted
	}
	if s, ok := errors.AsType[status](err); ok {
		os.Exit(int(s))
	} else if err != nil {
		complain(err)
		os.Exit(int(unable))
	}
}

func complain(err error) { fmt.Fprintln(os.Stderr, "refute:", term.Block(err.Error())) }

func newRoot() *cobra.Command {
	if info, ok := debug.ReadBuildInfo(); ok {
		version = cmp.Or(version, info.Main.Version)
	}
	root := &cobra.Command{
		Use:   "refute",
		Short: "Find the smallest case on which a contest solution is wrong, and say why",
		Long: `refute tests solutions of four Baekjoon problems: 12100 and 12094 (2048), and
17780 and 17837 (the stacking game). For a wrong program it gives a small
counterexample and, if the mistake is a known one, its name.

Exit status: 0 all is well; 1 the thing examined is at fault; 2 refute could not
do what was asked; 130 interrupted.`,
		Example: `  refute verify 12100 main.cpp
  refute verify 17837 class/ --html class.html
  refute gen 17780 --answer 1000 | refute explain 17780`,
		Version: version, SilenceUsage: true, SilenceErrors: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Annotations[cleansUp] == "" {
				context.AfterFunc(cmd.Context(), func() { os.Exit(int(interrupted)) })
			}
			if locale := cmd.Flag("locale"); locale != nil && locale.Changed {
				_, err := i18n.Choose(locale.Value.String())
				return err
			}
			return nil
		},
	}
	root.SetFlagErrorFunc(usageError)
	root.PersistentFlags().String("locale", "", "language of reports: en or ko (default: from LANG)")
	complete(root, "locale", "en", "ko")
	cobra.EnableCommandSorting = false
	root.AddCommand(verifyCommand(), explainCommand(), solveCommand(), validateCommand(), genCommand(),
		auditCommand(), exportCommand(), problemsCommand(), doctorCommand())
	return root
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nUsage: %s\nHelp:  %s --help", err, cmd.UseLine(), cmd.CommandPath())
}

func styleOf(cmd *cobra.Command) term.Style {
	locale, _ := i18n.Choose(cmd.Flag("locale").Value.String()) // checked before the command runs
	return term.StyleFor(os.Stdout, locale)
}

func emit(text string) error {
	_, err := os.Stdout.WriteString(text)
	return err
}

// anyNumber is no limit on the arguments of a command.
const anyNumber = -1

// onProblem completes a command whose first argument is a problem id, and which
// takes from least to most more.
func onProblem(cmd *cobra.Command, least, most int, run func(p game.Problem, args []string) error) *cobra.Command {
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) <= least {
			return usageError(cmd, errors.New("an argument is missing"))
		} else if most != anyNumber && len(args) > most+1 {
			return usageError(cmd, fmt.Errorf("the argument %q is one too many", args[most+1]))
		}
		p, err := games.Lookup(args[0])
		if err != nil {
			return err
		}
		return run(p, args[1:])
	}
	cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, _ string) (ids []string, _ cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveDefault
		}
		for _, p := range games.All {
			ids = append(ids, p.Facts().ID+"\t"+p.Facts().Name)
		}
		return ids, cobra.ShellCompDirectiveNoFileComp
	}
	return cmd
}

func complete(cmd *cobra.Command, flag string, values ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

// atLeast checks a flag that was given.
func atLeast[T ~int | ~int64](cmd *cobra.Command, flag string, value, least T) error {
	if cmd.Flags().Changed(flag) && value < least {
		return fmt.Errorf("--%s is %v (allowed: %v or more)", flag, value, least)
	}
	return nil
}
