package custom

import (
	"regexp"
	"sync"
	"sync/atomic"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/problem"
)

// An interactor is the program that a solution of an interactive problem talks to. It implements
// [run.Interactor], and says who is to blame for a run that goes wrong.
type interactor struct {
	*program
	groups groups
	caseOf func(name, text string) problem.Case
	// tests has the folder's tests, for their answers and groups, by their inputs.
	tests sync.Map
	// hasAnswerFiles is set if some test has an answer that is not empty, and hasAccepted once any run has passed.
	hasAnswerFiles, hasAccepted atomic.Bool
}

func newInteractor(spec Spec, load loader) *interactor {
	name := i18n.M("the interactor %s", spec.Interactor.Path)
	return &interactor{program: newProgram(*spec.Interactor, name, load, lang.Options{}), groups: spec.Groups, caseOf: spec.Inputs.CaseOf}
}

func (x *interactor) addTest(tc engine.TestCase) {
	x.tests.Store(tc.Case.String(), tc)
	if tc.Answer != "" {
		x.hasAnswerFiles.Store(true)
	}
}

// mayMissAnswer reports whether a case lacks an answer file that the interactor may read.
func (x *interactor) mayMissAnswer(tc engine.TestCase) bool {
	_, isATest := x.tests.Load(tc.Case.String())
	return !isATest && x.hasAnswerFiles.Load()
}

// Prepare implements [run.Interactor].
func (x *interactor) Prepare(input string) (*run.Runner, run.Call, error) {
	built, err := x.built()
	if err != nil {
		return nil, run.Call{}, err
	}
	known, _ := x.tests.Load(input)
	test, _ := known.(engine.TestCase)
	if x.IsKattis {
		call := callKattis(input, test.AnswerText(), "")
		call.Args = append(call.Args, x.groups.of(test)[0].CheckerArgs...)
		return built.runner, call, nil
	}
	call := run.Call{Args: []string{inputFile, outputFile}, Files: map[string]string{inputFile: input}, Results: []string{outputFile}}
	if test.HasAnswer() {
		call.Args, call.Files[answerFile] = append(call.Args, answerFile), test.AnswerText()
	}
	return built.runner, call, nil
}

// A script that does not catch an exception ends with testlib's status for a wrong answer. These
// are the exceptions that reading a bad line gives. Any other is a fault of the script.
var cannotRead = regexp.MustCompile(`\b(?:(?:EOF|Value|Index|Assertion)Error|StopIteration|` +
	`(?:NumberFormat|NoSuchElement|InputMismatch|NullPointer)Exception)\b`)

func (x *interactor) responseOf(o engine.Outcome) response {
	o.Output = "" // it was said to the program, and is no reason
	switch {
	case !hasExited(o) || hasThrown(o) && !cannotRead.MatchString(o.Stderr):
		return response{kind: failed}
	case x.IsKattis:
		return readKattis(o)
	}
	return readTestlib(o)
}

func hasThrown(o engine.Outcome) bool { return !o.Answered() && uncaught.MatchString(o.Stderr) }

// Accepts implements [run.Interactor].
func (x *interactor) Accepts(o engine.Outcome) bool { return x.responseOf(o).kind == accepted }

// Decide implements [run.Interactor].
func (x *interactor) Decide(input string, i run.Interaction) (engine.Outcome, error) {
	o, r := i.Program, x.responseOf(i.Interactor)
	o.Conversation = i.Conversation
	hasCrashed := i.Interactor.Ending == engine.Crashed && (r.kind == failed || hasThrown(i.Interactor))
	isOwnBug := hasThrown(i.Interactor) && !cannotRead.MatchString(i.Interactor.Stderr)
	switch {
	case i.IsDeadlock:
		return x.deadlocked(o), nil
	case !o.Answered() && (i.WantedMore || r.kind == accepted):
	case r.kind == accepted:
		x.hasAccepted.Store(true)
		o.Output = i.Interactor.Files[outputFile]
	case hasCrashed && !isOwnBug && i.WantedMore:
		o.Ending, o.Message = engine.Disproved, i18n.M("The program ended while %v was waiting for more.", x.name)
		o.Condition = i18n.M("if the interactor is right to wait")
	case hasCrashed && r.kind == rejected && o.Output != "":
		o.Ending, o.Message = engine.Disproved, i18n.M("%v could not take the output: %v", x.name, r.reason)
		o.Condition = i18n.M("if the interactor is right to stop there")
	case r.kind == rejected && !hasCrashed:
		o.Ending, o.Message = engine.Disproved, i18n.M("The interactor refuses it: %v", r.reason)
	case r.kind == scored:
		return o, x.blame(input, i18n.M("%v gives %v points, and does not show how many are full", x.name, r.points))
	default:
		return o, x.blame(input, i18n.M("%v failed: %v", x.name, howItEnded(i.Interactor)))
	}
	return o, nil
}

// deadlocked blames the program for sure only if the interactor is known to flush its own output.
func (x *interactor) deadlocked(o engine.Outcome) engine.Outcome {
	o.Ending = engine.Stalled
	o.Message = i18n.M("The program and the interactor are both waiting for the other. " +
		"Did the program flush its output after each line?")
	lines := o.Conversation.Lines
	if hasSpokenLast := len(lines) > 0 && !lines[len(lines)-1].IsProgram; !hasSpokenLast && !x.hasAccepted.Load() {
		o.Condition = i18n.M("if the interactor flushes its own output")
	}
	return o
}

func (x *interactor) blame(input string, reason i18n.Message) error {
	return &engine.InconclusiveError{Case: x.caseOf("case", input), Reason: reason}
}
