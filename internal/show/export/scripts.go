package export

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/folder"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
)

// Kattis's judges call a validator with other arguments than testlib's, and want the exit status 42
// or 43. A package may have the scripts build and run for a program, and these translate.

const scriptStart = "#!/bin/sh\nhere=$(dirname \"$0\")\n"

const (
	runValidator = `program "$@"
case $? in 0 | 42) exit 42 ;; *) exit 43 ;; esac
`
	runChecker = `cat >"$3/output"
program "$1" "$3/output" "$2" 2>"$3/judgemessage.txt"
` + fromTestlibStatus
	runInteractor = `program "$1" "$3/output" "$2" 2>"$3/judgemessage.txt"
` + fromTestlibStatus
	fromTestlibStatus = "case $? in 0) exit 42 ;; 1 | 2 | 4 | 8) exit 43 ;; *) exit 1 ;; esac\n"

	validateByDescription = scriptStart + `# This needs refute on the PATH.
refute validate --strict "$here/input.refute" >/dev/null
case $? in 0) exit 42 ;; 1) exit 43 ;; *) exit 1 ;; esac
`
)

// commands has how each language is built and run, by its id. $source is the program's file.
var commands = map[string]struct{ build, run string }{
	"c":          {`gcc -O2 -o program "$source" -lm`, `"$here/program"`},
	"cpp":        {`g++ -O2 -std=gnu++20 -o program "$source"`, `"$here/program"`},
	"go":         {`go build -o program "$source"`, `"$here/program"`},
	"rust":       {`rustc -O --edition 2021 -o program "$source"`, `"$here/program"`},
	"java":       {"", `java "$here/$source"`},
	"python":     {"", `python3 "$here/$source"`},
	"pypy":       {"", `pypy3 "$here/$source"`},
	"javascript": {"", `node "$here/$source"`},
}

// scriptsFor returns the files that make a program in testlib's convention follow Kattis's, by their names.
func scriptsFor(p custom.Program, translation string) (map[string]string, error) {
	language := cmp.Or(p.Language, lang.OfFile(p.Path))
	command, isKnown := commands[language.ID]
	if !isKnown {
		return nil, i18n.Errorf("%s is in %s, and a package can have only a submission in that language", p.Path, language.Name)
	}
	start := scriptStart + "source='./" + strings.ReplaceAll(filepath.Base(p.Path), "'", `'\''`) + "'\n"
	return map[string]string{
		"build":              start + "cd \"$here\" || exit\n" + command.build + "\n",
		"run":                start + "program() { " + command.run + " \"$@\"; }\n" + translation,
		folder.TestlibMarker: "This program follows testlib's convention, and the script run translates to Kattis's.\n",
	}, nil
}
