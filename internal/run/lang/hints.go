package lang

import (
	"regexp"
	"strings"

	"github.com/refute/refute/internal/i18n"
)

var (
	looksLikeCpp = regexp.MustCompile(
		`(?m)^\s*(?:#\s*include\s*<(?:iostream|bits/stdc\+\+\.h|vector|algorithm|string|cstdio)>|using\s+namespace\s)`)
	// These are the errors that Python 3 gives when it compiles or runs Python 2.
	looksLikePython2 = regexp.MustCompile(
		`Missing parentheses in call to 'print'|name '(?:raw_input|xrange|unicode|long|unichr)' is not defined`)
)

// hintFor returns a hint if a compiler's output suggests the wrong language or compiler, and otherwise nil.
func (j *job) hintFor(output string) *i18n.Message {
	const ofVariableArray = "variable-sized object may not be initialized"
	switch {
	case j.Language.ID == "c" && looksLikeCpp.MatchString(j.source):
		return new(i18n.M("This looks like C++, but the file is taken for C. Rename it to .cpp, or give --lang cpp."))
	case j.Language.IsCOrCpp() && isClang(j.tool) && strings.Contains(output, ofVariableArray):
		return new(i18n.M("This compiler is Clang, which refuses to initialize an array of variable length. " +
			"A judge's GCC takes it: try --compiler with GCC."))
	}
	return HintAtPython2(output)
}

// HintAtPython2 returns nil unless an error shows that a program is in Python 2.
func HintAtPython2(output string) *i18n.Message {
	if !looksLikePython2.MatchString(output) {
		return nil
	}
	return new(i18n.M("This looks like Python 2, and refute runs Python 3: " +
		"print needs parentheses, and raw_input and xrange are now input and range."))
}
