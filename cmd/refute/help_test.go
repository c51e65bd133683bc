package main

import (
	"encoding/json"
	"regexp"
	"testing"

	"github.com/refute/refute/internal/i18n"
)

func TestDocsOfEveryCommandAndFlagHaveKorean(t *testing.T) {
	const file = "internal/i18n/ko/help.json"
	var korean map[string]string
	if err := json.Unmarshal([]byte(readDoc(file)), &korean); err != nil {
		t.Fatal(err)
	}
	used := map[string]bool{}
	rewriteHelp(newRoot(), func(english string) string {
		used[english] = true
		return english
	})
	valueName := regexp.MustCompile("`[^`]*`") // pflag shows it behind the flag
	for english := range used {
		if korean[english] == "" {
			t.Errorf("missing in %s: %q", file, english)
		} else if valueName.FindString(korean[english]) != valueName.FindString(english) {
			t.Errorf("%q names another value than %q", korean[english], english)
		}
	}
	for english := range korean {
		if !used[english] {
			t.Errorf("unused in %s: %q", file, english)
		}
	}
}

func TestLocaleAfterTheDashesIsNotOurs(t *testing.T) {
	args := []string{"verify", "--locale=en", "12100", "--", "./solution", "--locale", "ko"}
	if got := localeOf(args); got != i18n.English {
		t.Errorf("got %q", got)
	}
}
