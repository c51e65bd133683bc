package submission

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
)

// explainVerdict adds what the verdict alone does not say.
func (a *attempt) explainVerdict(ctx context.Context, r engine.Run) {
	switch r.Ending {
	case engine.Stalled:
		a.note(i18n.M("The program was not computing but sleeping or waiting, and was stopped."))
	case engine.OutOfTime:
		a.note(i18n.M("The limit is %d ms of CPU time.", a.limit.Milliseconds()))
	case engine.OutOfMemory:
		a.note(i18n.M("The limit is %d MB.", a.limits().MemoryKB>>10))
	case engine.Flooded:
		a.note(i18n.M("The answer is one number. Look for debug prints, or a loop that never ends."))
	case engine.Crashed:
		a.explainCrash(r)
	case engine.Finished:
		a.explainOutput(ctx, r)
	}
}

func (a *attempt) explainCrash(r engine.Run) {
	if missing, wantsFile := lang.MissingFile(r.Stderr); wantsFile {
		a.note(i18n.M("The program opens \"%s\", which is not there. Remove that line: a judge uses stdin and stdout.", missing.Written))
	} else if engine.SameTokens(r.Output, r.Answer) {
		a.note(i18n.M("The answer is right, but the program must also end with exit status 0. In C and C++, main returns int."))
	}
}

func (a *attempt) explainOutput(ctx context.Context, r engine.Run) {
	output := strings.TrimSpace(r.Output)
	switch {
	case output == "":
		a.note(i18n.M("The program printed nothing: there is no output at all."))
	case !isNumber(output) && a.hidesRightAnswers(ctx, r):
		a.note(i18n.M("The right answer is there, among other output. Remove the debug prints: only the number may be printed."))
	case !isNumber(output):
		a.note(i18n.M("The output should be one number and nothing else. Are there debug prints?"))
	case a.report.Diagnosis == nil && a.isConstant(ctx, output):
		a.note(i18n.M("The program prints the same for every input. Does it read the case from stdin?"))
	}
}

func isNumber(text string) bool {
	_, err := strconv.Atoi(text)
	return err == nil
}

func (a *attempt) isConstant(ctx context.Context, output string) bool {
	const cases = 8
	runs, err := a.trial.RunAll(ctx, a.engine.EasyCases(cases))
	differs := func(r engine.Run) bool { return !engine.SameTokens(r.Output, output) }
	return err == nil && !slices.ContainsFunc(runs, differs)
}

// hidesRightAnswers reports whether, on the failed case and on some small ones,
// the right answer is always in the same place: first, last or on a line of its own.
func (a *attempt) hidesRightAnswers(ctx context.Context, failure engine.Run) bool {
	const cases = 16
	runs, err := a.trial.RunAll(ctx, a.engine.EasyCases(cases))
	if err != nil {
		return false
	}
	number := regexp.MustCompile(`-?\d+`)
	first, last, alone := true, true, true
	for _, r := range append(runs, failure) {
		if !r.Answered() {
			continue
		}
		numbers := number.FindAllString(r.Output, -1)
		isAnswer := func(line string) bool { return strings.TrimSpace(line) == r.Answer }
		first = first && len(numbers) > 0 && numbers[0] == r.Answer
		last = last && len(numbers) > 0 && numbers[len(numbers)-1] == r.Answer
		alone = alone && slices.ContainsFunc(strings.Split(r.Output, "\n"), isAnswer)
	}
	return first || last || alone
}
