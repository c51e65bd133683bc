package folder

import (
	"strings"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
)

// languageCodes has refute's id for the codes that Kattis and testcase.ac have for a language.
var languageCodes = map[string]string{
	"c": "c", "c99": "c", "c11": "c",
	"cpp": "cpp", "cpp14": "cpp", "cpp17": "cpp", "cpp20": "cpp", "cpp23": "cpp",
	"csharp": "csharp", "go": "go", "golang": "go", "java": "java", "kotlin": "kotlin",
	"javascript": "javascript", "nodejs": "javascript",
	"python3": "python", "pypy3": "pypy", "rust": "rust", "rust2021": "rust",
}

// standards has the flag for each code that names another standard than refute's usual one.
var standards = map[string]string{
	"c99": "-std=gnu99", "cpp14": "-std=gnu++14", "cpp20": "-std=gnu++2a", "cpp23": "-std=gnu++2b",
}

// setLanguage obeys a setting's code for a language, unless that is "".
func (s *source) setLanguage(code string) {
	if code == "" {
		return
	}
	if s.language, s.err = lang.Named(languageCodes[code]); s.err != nil {
		s.err = i18n.Errorf("its language is %s, which refute cannot run", code)
	} else if flag := standards[code]; flag != "" {
		s.flags = new(s.language.FlagsWith(flag))
	}
}

// idsOf returns refute's ids for one of Kattis's codes for a language.
func idsOf(code string) []string {
	switch id := languageCodes[strings.ToLower(code)]; id {
	case "":
		return nil
	case "python":
		return []string{"python", "pypy"}
	default:
		return []string{id}
	}
}
