package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/show/page"
	"github.com/refute/refute/internal/show/report"
	"github.com/refute/refute/problem"
)

func explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "explain ID [FILE]", Short: "Show why a case has its answer",
		Long: `Replay a case with the reference solver. For 2048 it shows a shortest best
sequence of moves. For a stacking game it shows every move; of a long game only
the start and the end, unless --turn picks a part.`,
		Example: `  refute explain 12100 case.in
  refute explain 17837 case.in --turn 998:1000
  refute explain 17837 case.in --html replay.html`,
	}
	turns := cmd.Flags().String("turn", "", "show the turns (in 2048, the moves) `A:B`")
	html := cmd.Flags().String("html", "", "also write an offline replay to `FILE`")
	return addProblemFlags(cmd, custom.ToValidate).onProblem(0, 1, func(p *openedProblem, paths []string) error {
		stories, err := feature[game.Storyteller](p, cmd.Name())
		if err != nil {
			return err
		}
		var span game.Span
		if cmd.Flags().Changed("turn") {
			if span, err = game.ParseSpan(*turns); err != nil {
				return err
			}
		}
		if err := page.CheckTarget(*html); err != nil {
			return err
		}
		f, style, gap := newCaseFiles(cmd.Context(), p), styleOf(cmd), ""
		var stdout lateErrorWriter
		if *html != "" {
			f.out.Reset(&stdout)
		}
		pg := page.New(p.Engine(), stories, style.Locale)
		err = f.each(orStdin(paths)[0], func(c problem.Case) error {
			story := stories.Story(c, nil)
			if *html != "" {
				pg.AddCase(f.place(), story)
			}
			text, err := report.Explain(style, story, span)
			fmt.Fprint(f.out, gap, text)
			gap = "\n"
			return err
		})
		if err == nil && *html != "" {
			err = pg.Write(*html)
		}
		if err := f.finish(err); err != nil {
			return err
		}
		return stdout.err
	})
}

// A lateErrorWriter writes to stdout and keeps an error for later, so that a page is still
// finished when stdout is closed.
type lateErrorWriter struct{ err error }

func (w *lateErrorWriter) Write(text []byte) (int, error) {
	if w.err == nil {
		_, w.err = os.Stdout.Write(text)
	}
	return len(text), nil
}
