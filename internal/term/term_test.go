package term

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/refute/refute/internal/testenv"
)

func TestControlCodesAreSpelledOut(t *testing.T) {
	if got, want := Block("a\x1b[2J\r\u009b\xff\u202e한\r\nb"), `a\x1b[2J\r\u009b\xff\u202e한`+"\nb"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestColumnsAlignWithHangulAndColour(t *testing.T) {
	red := Style{Color: true}.Paint(Red, "ab")
	if got, want := Table([][]string{{"제출", "1"}, {red, "2"}}), "제출  1\n"+red+"    2\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBlocksThatDoNotFitStartAnotherBand(t *testing.T) {
	wide := strings.Repeat("w", 120)
	got := SideBySide("a\nbb\n", "c", wide, "d")
	if want := "a     c\nbb\n\n" + wide + "\n\nd\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheShellReadsACommandBackUnchanged(t *testing.T) {
	testenv.Need(t, "bash")
	args := []string{"a b", "$(echo x)", "it's", "", "새로운\u2005게임", "new\nline\x1b", "*", "~"}
	line := Command(append([]string{"printf", `%s\0`}, args...))
	got := string(testenv.Must(exec.Command("bash", "-c", line).Output()))
	if want := strings.Join(args, "\x00") + "\x00"; got != want {
		t.Errorf("%s gave %q", line, got)
	}
	if Line(line) != line {
		t.Errorf("%q has control characters", line)
	}
}
