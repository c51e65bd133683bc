package term

import (
	"testing"

	"github.com/refute/refute/internal/i18n"
)

func TestChooseLocale(t *testing.T) {
	for _, tc := range []struct {
		flag, all, lang string
		want            i18n.Locale
	}{
		{"", "", "ko_KR.UTF-8", i18n.Korean}, {"", "", "ko", i18n.Korean}, {"", "", "kok_IN", i18n.English}, // Konkani
		{"", "C", "ko_KR.UTF-8", i18n.English}, {"en", "", "ko_KR.UTF-8", i18n.English}, {"ko", "C", "", i18n.Korean},
	} {
		t.Setenv("LC_ALL", tc.all)
		t.Setenv("LC_MESSAGES", "")
		t.Setenv("LANG", tc.lang)
		if got, err := ChooseLocale(tc.flag); got != tc.want || err != nil {
			t.Errorf("%+v: got %q, %v", tc, got, err)
		}
	}
}
