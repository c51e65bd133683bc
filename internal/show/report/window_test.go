package report

import (
	"strings"
	"testing"

	"github.com/refute/refute/internal/engine"
)

func TestRunsAreFoldedInATextThatIsTooLong(t *testing.T) {
	ones := func(count int, separator string) string { return strings.Repeat("1"+separator, count) }
	for text, want := range map[string]string{
		ones(9, " ") + "2":                          "1 1 1 1 1 1 1 1 1 2",
		ones(1249, " ") + "2 " + ones(1250, " "):    "1 [×1249] 2 1 [×1250] ",
		ones(300, "") + "0" + ones(40, ""):          "1[×300]01[×40]",
		ones(1249, "\n") + "2\n" + ones(1250, "\n"): "1  [↓×1249]\n2\n1  [↓×1250]",
	} {
		if got, _ := window(text, engine.Token{}, outputLines); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheFirstDifferenceIsNeverFoldedAway(t *testing.T) {
	got := strings.Repeat("1\n", 100)
	at := engine.FirstDifference(strings.Repeat("1\n", 50)+"2", got, engine.SameText)
	if shown, _ := window(got, at.Got, outputLines); shown != "49| 1\n50| 1\n51| 1\n52| 1  [↓×49]" {
		t.Errorf("got %q", shown)
	}
}
