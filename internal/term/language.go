package term

import (
	"os"
	"strings"

	"github.com/refute/refute/internal/i18n"
)

// ChooseLocale returns the named locale, or the user's if the name is empty.
func ChooseLocale(name string) (i18n.Locale, error) {
	switch locale := i18n.Locale(name); {
	case locale == i18n.English || locale == i18n.Korean:
		return locale, nil
	case name != "":
		return i18n.English, i18n.Errorf("the locale is %q (allowed: en, ko)", name)
	case isKorean(userLanguage()):
		return i18n.Korean, nil
	}
	return i18n.English, nil
}

// isKorean takes names such as ko, ko-KR and ko_KR.UTF-8.
func isKorean(name string) bool {
	if end := strings.IndexAny(name, "-_."); end >= 0 {
		name = name[:end]
	}
	return strings.EqualFold(name, "ko")
}

func userLanguage() string {
	for _, name := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
		if value := os.Getenv(name); value != "" {
			return value
		}
	}
	return systemLanguage()
}
