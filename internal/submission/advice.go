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

// advise is the analyzer that adds what the verdict alone does not say.
func (a *attempt) advise(ctx context.Context, f *engine.Finding, _ engine.Runner) {
	var advice []i18n.Message
	switch f.Ending {
	case engine.Stalled:
		if !f.IsDeadlock() {
			advice = append(advice, i18n.M("The program was not computing but sleeping or waiting, and was stopped."))
		}
	case engine.OutOfTime:
		advice = append(advice, i18n.M("The limit is %d ms of CPU time.", a.limit.Milliseconds()))
	case engine.OutOfMemory:
		advice = append(advice, i18n.M("The limit is %d MB.", a.limits().MemoryKB>>10))
	case engine.Flooded:
		advice = append(advice, a.adviceOnFlood())
	case engine.Crashed:
		advice = a.adviceOnCrash(f.Run)
	case engine.Finished:
		advice = append(advice, a.adviceOnOutput(ctx, f))
	}
	f.Clues = append(f.Clues, slices.DeleteFunc(advice, i18n.Message.IsZero)...)
}

func (a *attempt) adviceOnFlood() i18n.Message {
	if a.AnswerIsOneNumber {
		return i18n.M("The answer is one number. Look for debug prints, or a loop that never ends.")
	}
	megabytes := a.outputBytes >> 20
	return i18n.M("The limit is %d MB of output. Look for debug prints, or a loop that never ends.", megabytes)
}

// readsPastTheEnd matches the errors of Python's input and Java's Scanner. An empty collection
// throws the same exception as the Scanner does.
var readsPastTheEnd = regexp.MustCompile(`EOFError: EOF when reading|NoSuchElementException.*\s+at \S*java\.util\.Scanner\.`)

func (a *attempt) adviceOnCrash(r engine.Run) (advice []i18n.Message) {
	if hint := lang.HintAtPython2(r.Stderr); hint != nil {
		return append(advice, *hint)
	}
	if missing, wantsFile := lang.MissingFile(r.Stderr); wantsFile {
		return append(advice, i18n.M("The program opens \"%s\", which is not there. Remove that line: a judge uses stdin and stdout.",
			missing.Written))
	}
	if hasAnsweredRightly := r.Answer != "" && engine.SameTokens(r.Output, r.Answer); !hasAnsweredRightly || a.Build.Sanitize {
		return nil
	}
	advice = append(advice, i18n.M("The answer is right, but the program must also end normally, with exit status 0."))
	switch isSilent := strings.TrimSpace(r.Stderr) == ""; {
	case a.program.Language.IsCOrCpp() && isSilent && r.Exit > 0:
		advice = append(advice, i18n.M("In C and C++, main returns int, and should return 0."))
	case readsPastTheEnd.MatchString(r.Stderr):
		advice = append(advice, i18n.M("It goes on reading after the input has ended."))
	}
	return advice
}

func (a *attempt) adviceOnOutput(ctx context.Context, f *engine.Finding) i18n.Message {
	output := strings.TrimSpace(f.Output)
	isNotANumber := a.AnswerIsOneNumber && !isNumber(output)
	switch {
	case f.Conversation != nil:
	case output == "":
		return i18n.M("The program printed nothing: there is no output at all.")
	case !f.HasAnswer():
	case f.Answer == "" && f.Trust == engine.Stated:
		return i18n.M("The stored answer to this input is empty. Check that this is right.")
	case f.Answer == "":
		return i18n.M("The reference printed nothing for this input. Check that this is right.")
	case isNotANumber && a.hidesRightAnswers(ctx, f.Run):
		return i18n.M("The right answer is there, among other output. Remove the debug prints: only the number may be printed.")
	case isNotANumber:
		return i18n.M("The output should be one number and nothing else. Are there debug prints?")
	case !a.AnswerIsOneNumber && a.printsMore(ctx, f.Run):
		return i18n.M("The right answer is there, among other output. Remove the prompts and the debug prints.")
	case f.Diagnosis == nil && a.isConstant(ctx):
		return i18n.M("The program printed the same for every input that was tried. Does it read the case from stdin?")
	}
	return i18n.Message{}
}

func isNumber(text string) bool {
	_, err := strconv.Atoi(text)
	return err == nil
}

// easyRuns returns nil unless their right answers vary, as only then do they show anything.
func (a *attempt) easyRuns(ctx context.Context) []engine.Run {
	const cases, minAnswers = 8, 3
	runs, err := a.campaign.RunAll(ctx, a.easyCases(cases))
	answers := map[string]bool{}
	for _, r := range runs {
		if r.HasAnswer() {
			answers[r.Answer] = true
		}
	}
	if err != nil || len(answers) < minAnswers {
		return nil
	}
	return runs
}

// isConstant goes by every run so far, also those that found and shrank the failure.
func (a *attempt) isConstant(ctx context.Context) bool {
	answersVary := a.easyRuns(ctx) != nil
	return answersVary && a.campaign.AlwaysPrintedTheSame()
}

// printsMore reports whether the failed case and all the easy ones get their right
// answer and more besides.
func (a *attempt) printsMore(ctx context.Context, failure engine.Run) bool {
	lacksIt := func(r engine.Run) bool { return r.Verdict != engine.WA || !hasInOrder(r.Output, r.Answer) }
	if lacksIt(failure) {
		return false
	}
	runs := a.easyRuns(ctx)
	return runs != nil && !slices.ContainsFunc(runs, lacksIt)
}

func hasInOrder(output, answer string) bool {
	wanted := strings.Fields(answer)
	for token := range strings.FieldsSeq(output) {
		if len(wanted) > 0 && token == wanted[0] {
			wanted = wanted[1:]
		}
	}
	return len(wanted) == 0
}

// hidesRightAnswers reports whether, on the failed case and on some small ones,
// the right answer is always in the same place: first, last or on a line of its own.
func (a *attempt) hidesRightAnswers(ctx context.Context, failure engine.Run) bool {
	const cases = 16
	runs, err := a.campaign.RunAll(ctx, a.easyCases(cases))
	if err != nil {
		return false
	}
	number := regexp.MustCompile(`-?\d+`)
	alwaysFirst, alwaysLast, alwaysAlone := true, true, true
	for _, r := range append(runs, failure) {
		if !r.Answered() {
			continue
		}
		numbers := number.FindAllString(r.Output, -1)
		isAnswer := func(line string) bool { return strings.TrimSpace(line) == r.Answer }
		alwaysFirst = alwaysFirst && len(numbers) > 0 && numbers[0] == r.Answer
		alwaysLast = alwaysLast && len(numbers) > 0 && numbers[len(numbers)-1] == r.Answer
		alwaysAlone = alwaysAlone && slices.ContainsFunc(strings.Split(r.Output, "\n"), isAnswer)
	}
	return alwaysFirst || alwaysLast || alwaysAlone
}
