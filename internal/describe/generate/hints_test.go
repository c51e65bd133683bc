package generate

import (
	"fmt"
	"testing"
)

func TestWhatIsMined(t *testing.T) {
	for _, row := range []struct{ why, source, sample, want string }{
		{"a word and a character", `if (s == "pea soup" || c == 'x')`, "", `["pea soup"] "x" []`},
		{"the spellings of a constant", "1e9+7, 10**5, 1LL<<20", "", `[] "" [1000000007 100000 1048576]`},
		{"small numbers are drawn anyway", "a[3] = 4 + b[0]", "", `[] "" [4]`},
		{"a number counts once", "100 * 100", "", `[] "" [100]`},
		{"imports are no hints", "#include \"mine.h\"\nif __name__ == '__main__':", "", `[] "" []`},
		{"a sample has tokens and lines", "", "12\ngo north\n", `["go" "north" "go north"] "" [12]`},
	} {
		h := Mine([]string{row.source}, []string{row.sample})
		if got := fmt.Sprintf("%q %q %v", h.words, string(h.chars), h.numbers); got != row.want {
			t.Errorf("%s: got %s, want %s", row.why, got, row.want)
		}
	}
}
