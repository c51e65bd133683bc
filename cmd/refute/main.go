// Command refute finds the smallest case on which a contest solution is wrong, and says
// why. See `refute --help`.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/term"
)

// A status is an exit status whose reason has been printed.
type status int

const (
	atFault      status = 1 // the thing examined is wrong
	unable       status = 2 // refute could not do what was asked
	interrupted  status = 130
	stdoutClosed status = 141 // as a shell reports SIGPIPE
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

// cleansUp marks a command that ends by itself when its context is done. Others are cut off.
const cleansUp = "cleans-up"

// needsTimeToCleanUp is set once any other command has programs to end.
var needsTimeToCleanUp atomic.Bool

// cutOff ends a command that may be waiting for its input.
func cutOff() {
	if needsTimeToCleanUp.Load() {
		time.Sleep(time.Second)
	}
	os.Exit(int(interrupted))
}

func main() {
	// A signal that refute was told to ignore, as by nohup, stays so.
	endings := slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGHUP}, signal.Ignored)
	ctx, stop := signal.NotifyContext(context.Background(), append(endings, syscall.SIGTERM)...)
	// A later Ctrl-C ends it at once; two that come together, as from timeout(1), do not.
	context.AfterFunc(ctx, func() { time.AfterFunc(2*time.Second, stop) })
	// A closed stdout is then an error like any other, so files are still written and cleaned up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	err := inLocale(newRoot(), localeOf(os.Args[1:])).ExecuteContext(ctx)
	if ctx.Err() != nil {
		err = interrupted
	} else if errors.Is(err, syscall.EPIPE) {
		err = cmp.Or[error](besidesClosedStdout(err), stdoutClosed)
	}
	if s, ok := errors.AsType[status](err); ok {
		os.Exit(int(s))
	} else if err != nil {
		complain(cobraError(err))
		os.Exit(int(unable))
	}
}

// besidesClosedStdout returns what else went wrong, such as a file that could not be written.
func besidesClosedStdout(err error) error {
	if joined, isJoined := err.(interface{ Unwrap() []error }); isJoined {
		var others []error
		for _, part := range joined.Unwrap() {
			others = append(others, besidesClosedStdout(part))
		}
		return errors.Join(others...)
	}
	if errors.Is(err, syscall.EPIPE) {
		return nil
	}
	return err
}

func complain(err error) {
	text := localeOf(os.Args[1:]).SayError(err)
	fmt.Fprintln(os.Stderr, "refute:", term.Block(text))
}

// warn says things on stderr that are no fault.
func warn(notes ...i18n.Message) {
	for _, note := range notes {
		complain(i18n.Errorf("%v", note))
	}
}

func newRoot() *cobra.Command {
	if info, ok := debug.ReadBuildInfo(); ok {
		version = cmp.Or(version, info.Main.Version)
	}
	root := &cobra.Command{
		Use:   "refute",
		Short: "Find the smallest case on which a contest solution is wrong, and say why",
		Long: `refute finds a small case on which a contest solution is wrong. It tests any
problem against your brute force, from a line that describes the input. Four
Baekjoon problems are built in, and there it also names the mistake: 12100 and
12094 (2048), and 17780 and 17837 (the stacking game).

A PROBLEM is one of those ids, a description in a file NAME.refute, or a folder.

Exit status: 0 all is well; 1 the thing examined is at fault; 2 refute could not
do what was asked; 130 interrupted.`,
		Example: `  refute stress main.cpp --reference brute.py --input 'n in 1..2e5; a[n] in -1e9..1e9'
  refute verify 12100 main.cpp
  refute verify 17837 class/ --html class.html
  refute gen 17780 --answer 1000 | refute explain 17780`,
		Version: version, SilenceUsage: true, SilenceErrors: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Annotations[cleansUp] == "" {
				context.AfterFunc(cmd.Context(), cutOff)
			}
			if locale := cmd.Flag("locale"); locale != nil && locale.Changed {
				_, err := term.ChooseLocale(locale.Value.String())
				return err
			}
			return nil
		},
	}
	root.SetFlagErrorFunc(flagError)
	root.PersistentFlags().String("locale", "", "language of reports: en or ko (default: from LANG)")
	complete(root, "locale", "en", "ko")
	cobra.EnableCommandSorting = false
	root.AddCommand(
		stressCommand(), verifyCommand(), describeCommand(), explainCommand(), solveCommand(), validateCommand(),
		genCommand(), auditCommand(), exportCommand(), problemsCommand(), doctorCommand(),
	)
	return root
}

func styleOf(cmd *cobra.Command) term.Style {
	locale, _ := term.ChooseLocale(cmd.Flag("locale").Value.String()) // checked before the command runs
	return term.StyleFor(os.Stdout, locale)
}

func emit(text string) error {
	_, err := os.Stdout.WriteString(text)
	return err
}

func complete(cmd *cobra.Command, flag string, values ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

// atLeast checks a flag that was given.
func atLeast[T ~int | ~int64](cmd *cobra.Command, flag string, value, minimum T) error {
	if cmd.Flags().Changed(flag) && value < minimum {
		return i18n.Errorf("--%s is %v (allowed: %v or more)", flag, value, minimum)
	}
	return nil
}
