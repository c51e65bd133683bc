package verify

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/judge"
	"github.com/refute/refute/internal/lang"
	"github.com/refute/refute/internal/sandbox"
)

// explainVerdict adds what the verdict alone does not say.
func (t *trial) explainVerdict(ctx context.Context, r run) {
	output := strings.TrimSpace(r.Output)
	_, notANumber := strconv.Atoi(output)
	missing, wantsFile := lang.MissingFile(r.Stderr)
	switch {
	case r.Verdict == judge.TLE && r.Stopped == sandbox.IdleLimit:
		t.note(i18n.M("The program was not computing but sleeping or waiting, and was stopped."))
	case r.Verdict == judge.TLE:
		t.note(i18n.M("The limit is %d ms of CPU time.", t.limit.Milliseconds()))
	case r.Verdict == judge.MLE:
		t.note(i18n.M("The limit is %d MB.", t.limits().MemoryKB>>10))
	case r.Verdict == judge.OLE:
		t.note(i18n.M("The answer is one number. Look for debug prints, or a loop that never ends."))
	case r.Verdict == judge.RE && wantsFile:
		t.note(i18n.M("The program opens \"%s\", which is not there. Remove that line: a judge uses stdin and stdout.", missing.Written))
	case r.Verdict == judge.RE && output == strconv.Itoa(r.Answer):
		t.note(i18n.M("The answer is right, but the program must also end with exit status 0. In C and C++, main returns int."))
	case r.Verdict != judge.WA:
	case output == "":
		t.note(i18n.M("The program printed nothing: there is no output at all."))
	case notANumber != nil && t.hidesRightAnswers(ctx, r):
		t.note(i18n.M("The right answer is there, among other output. Remove the debug prints: only the number may be printed."))
	case notANumber != nil:
		t.note(i18n.M("The output should be one number and nothing else. Are there debug prints?"))
	case t.report.Diagnosis == nil && t.isConstant(ctx, output):
		t.note(i18n.M("The program prints the same for every input. Does it read the case from stdin?"))
	}
}

func (t *trial) isConstant(ctx context.Context, output string) bool {
	outcomes := t.outcomes(ctx, t.Problem.Suite()[:8])
	return outcomes != nil && !slices.ContainsFunc(outcomes, func(o judge.Outcome) bool { return strings.TrimSpace(o.Output) != output })
}

// hidesRightAnswers reports whether, on the failed case and on some small ones,
// the right answer is always in the same place: first, last or on a line of its own.
func (t *trial) hidesRightAnswers(ctx context.Context, r run) bool {
	cases := t.Problem.Suite()[:16]
	outcomes := t.outcomes(ctx, cases)
	if outcomes == nil {
		return false
	}
	runs := []run{r}
	for i, o := range outcomes {
		if o.Answered() {
			runs = append(runs, run{cases[i], o})
		}
	}
	number := regexp.MustCompile(`-?\d+`)
	first, last, alone := true, true, true
	for _, r := range runs {
		answer, numbers := strconv.Itoa(r.Answer), number.FindAllString(r.Output, -1)
		first = first && len(numbers) > 0 && numbers[0] == answer
		last = last && len(numbers) > 0 && numbers[len(numbers)-1] == answer
		alone = alone && slices.ContainsFunc(strings.Split(r.Output, "\n"), func(line string) bool { return strings.TrimSpace(line) == answer })
	}
	return first || last || alone
}
