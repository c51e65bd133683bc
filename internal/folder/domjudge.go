package folder

import (
	"strings"

	"gopkg.in/ini.v1"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
)

const domjudgeFile = "domjudge-problem.ini"

// judgeSettings are what judges keep beside a package, in .timelimit and domjudge-problem.ini.
type judgeSettings struct {
	name    string
	seconds float64
	// specialChecker is the place of the setting that asks for a checker which the judge has, or "".
	specialChecker string
	checkerArgs    []string
}

var domjudgeRules = []rule{
	{"probid externalid short-name shortname color points allow_submit allow_judge lazy_eval_results", doesNotMatter},
}

func (l *loader) readJudgeSettings() (judge judgeSettings) {
	s := l.readINI(l.takeFile(".", domjudgeFile))
	judge.name = s.take("name").text
	judge.seconds = s.number("timelimit", maxSeconds)
	if args := s.take("special_compare_args").words(); len(args) > 0 {
		judge.checkerArgs = args
	}
	// DOMjudge calls its usual programs compare and run.
	if id := s.take("special_compare").text; id != "" && id != "compare" {
		judge.specialChecker = s.place("special_compare")
	}
	if id := s.take("special_run").text; id != "" && id != "run" {
		why := i18n.M("the judge runs submissions through a program of its own, as for an interactive problem")
		l.leaveOut(s.place("special_run"), effect{why: why, affects: engine.AllVerdicts})
	}
	s.leaveOutTheRest(domjudgeRules...)

	// The file holds nothing but the limit. If the two files disagree, the longer limit blames nobody.
	name := l.takeFile(".", ".timelimit")
	file := &settings{loader: l, keys: map[string]value{l.path(name): {text: strings.TrimSpace(l.readText(name))}}}
	judge.seconds = max(judge.seconds, file.number(l.path(name), maxSeconds))
	return judge
}

// readINI returns the settings in a file. There are none if the name is "".
func (l *loader) readINI(name string) *settings {
	s := &settings{loader: l, prefix: l.path(name) + ": ", keys: map[string]value{}}
	file, err := ini.Load([]byte(l.readText(name)))
	if err != nil {
		l.fail(i18n.Errorf("%s: %w", l.path(name), err))
		return s
	}
	for _, section := range file.Sections() {
		for key, text := range section.KeysHash() {
			s.keys[key] = value{text: text}
		}
	}
	return s
}
