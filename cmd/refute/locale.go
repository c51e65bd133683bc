package main

import (
	"strings"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/term"
)

// localeOf finds --locale by itself, since help and usage errors come before all flags are parsed.
func localeOf(args []string) i18n.Locale {
	name := ""
	for i, arg := range args {
		if arg == "--" {
			break // the rest is the user's command
		}
		if value, isJoined := strings.CutPrefix(arg, "--locale="); isJoined {
			name = value
		} else if arg == "--locale" && i+1 < len(args) {
			name = args[i+1]
		}
	}
	locale, err := term.ChooseLocale(name)
	if err != nil {
		locale, _ = term.ChooseLocale("") // the bad name is refused in the user's own language
	}
	return locale
}
