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
		{lang: "ko_KR.UTF-8", want: i18n.Korean},
		{lang: "ko", want: i18n.Korean},
		{lang: "kok_IN", want: i18n.English}, // Konkani
		{all: "C", lang: "ko_KR.UTF-8", want: i18n.English},
		{flag: "en", lang: "ko_KR.UTF-8", want: i18n.English},
		{flag: "ko", all: "C", want: i18n.Korean},
	} {
		t.Setenv("LC_ALL", tc.all)
		t.Setenv("LC_MESSAGES", "")
		t.Setenv("LANG", tc.lang)
		if got, err := ChooseLocale(tc.flag); got != tc.want || err != nil {
			t.Errorf("%+v: got %q, %v", tc, got, err)
		}
	}
}
