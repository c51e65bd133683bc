package lang

import (
	"regexp"
	"strings"

	"github.com/refute/refute/internal/i18n"
)

var (
	signOfCpp = regexp.MustCompile(
		`(?m)^\s*(?:#\s*include\s*<(?:iostream|bits/stdc\+\+\.h|vector|algorithm|string|cstdio)>|using\s+namespace\s)`)
	// What Python 3 says of Python 2, when it compiles it or when it runs it.
	signOfPython2 = regexp.MustCompile(
		`Missing parentheses in call to 'print'|name '(?:raw_input|xrange|unicode|long|unichr)' is not defined`)
)

// hintAt says what a compile error may be due to besides a slip, or returns nil.
func (j *job) hintAt(complaint string) *i18n.Message {
	const ofVariableArray = "variable-sized object may not be initialized"
	switch {
	case j.Language.ID == "c" && signOfCpp.MatchString(j.source):
		return new(i18n.M("This looks like C++, but the file is taken for C. Rename it to .cpp, or give --lang cpp."))
	case j.Language.IsCOrCpp() && isClang(j.tool) && strings.Contains(complaint, ofVariableArray):
		return new(i18n.M("This compiler is Clang, which refuses to initialize an array of variable length. " +
			"A judge's GCC takes it: try --compiler with GCC."))
	}
	return HintAtPython2(complaint)
}

// HintAtPython2 returns nil unless an error shows that a program is in Python 2.
func HintAtPython2(complaint string) *i18n.Message {
	if !signOfPython2.MatchString(complaint) {
		return nil
	}
	return new(i18n.M("This looks like Python 2, and refute runs Python 3: " +
		"print needs parentheses, and raw_input and xrange are now input and range."))
}
