package report

import (
	"fmt"
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/term"
)

// Explain tells a story in full, or some turns of it.
func Explain(style term.Style, s *game.Story, span game.Span) (string, error) {
	told, err := s.Explain(style, span)
	if err != nil {
		return "", err
	}
	answer := style.Paint(term.Bold, style.T("Answer: %d.", s.Answer))
	return answer + " " + style.Say(s.Summary()) + "\n\n" + told, nil
}

// why is the short form of a story, to go under a counterexample.
func why(style term.Style, s *game.Story, explain []string) string {
	brief := style.Say(s.Summary()) + "\n" + s.Brief(style)
	if span := s.LeftOut(); span != (game.Span{}) {
		command := slices.Concat(explain, []string{"--turn", fmt.Sprintf("%d:%d", span.First, span.Last)})
		brief += "\n" + style.T("Part of the game is left out. This shows it: %s", term.Command(command))
	}
	return section(style, style.T("Why %d:", s.Answer), term.Indent(brief))
}

// whereTheyPart shows the first step in which right and faulty play differ.
func whereTheyPart(style term.Style, s *game.Story) string {
	at, playing := s.Parting, s.StillPlaying()
	right := style.Paint(term.Green, style.T("right play"))
	faulty := style.Paint(term.Red, style.T("faulty play"))
	boardOf := func(steps []game.Step) string { return s.Board(style, steps[min(at, len(steps)-1)]) }

	var body string
	if leadUp := s.LeadUp(style, playing[:at]); leadUp != "" {
		body = leadUp + "\n"
	}
	body += term.Table([][]string{
		{right, style.Say(s.What(s.Right, at))},
		{faulty, style.Say(s.What(s.Faulty, at))},
	})
	body += "\n" + term.SideBySide(
		style.T("before")+"\n"+s.Board(style, playing[at-1]),
		right+"\n"+boardOf(s.Right),
		faulty+"\n"+boardOf(s.Faulty),
	)
	body += s.Legend(style)
	return section(style, style.T("Right and faulty play part at %v:", s.When(playing, at)), term.Indent(body))
}
