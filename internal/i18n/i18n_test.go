package i18n

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"syscall"
	"testing"
)

func TestSayError(t *testing.T) {
	missing := &fs.PathError{Op: "open", Path: "a b.in", Err: syscall.ENOENT}
	const missingInKorean = "a b.in 파일을 열 수 없습니다: 그런 파일이나 폴더가 없습니다"
	for _, c := range []struct {
		why  string
		err  error
		want string
	}{
		{"what is unknown stays", errors.New("the moon is full"), "the moon is full"},
		{"words alone make no known error", errors.New("permission denied"), "permission denied"},
		{"the system's errors are known by their value", missing, missingInKorean},
		{"a place stays in front", fmt.Errorf("a.in:3: %w", fs.ErrPermission), "a.in:3: 권한이 없습니다"},
		{"errors nest", Errorf("%s: %w", "zip", missing), "zip: " + missingInKorean},
		{"a string argument is copied", Errorf("%s: %v", "a", "permission denied"), "a: permission denied"},
		{"joined errors keep their lines", errors.Join(missing, fs.ErrPermission), missingInKorean + "\n권한이 없습니다"},
		{"the English verb formats an argument", Errorf("%.3q, 100%%", "abcdef"), `"abc", 100%`},
	} {
		if got := Korean.SayError(c.err); got != c.want {
			t.Errorf("%s: got %q, want %q", c.why, got, c.want)
		}
		if got := English.SayError(c.err); got != c.err.Error() {
			t.Errorf("%s: English became %q", c.why, got)
		}
	}
}

func TestAnErrorKeepsItsCause(t *testing.T) {
	if err := Errorf("%s: %w", "a.in", fs.ErrNotExist); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%v has lost its cause", err)
	}
}

func TestJoinLeavesOutWhatIsZero(t *testing.T) {
	joined := Join(" % ", Message{}, M("move %d", 2), Verbatim(""), Verbatim("50%"))
	if english, korean := joined.String(), Korean.Say(joined); english != "move 2 % 50%" || korean != "두 번째 이동 % 50%" {
		t.Errorf("got %q and %q", english, korean)
	}
}

func TestSmallOrdinalsAreWords(t *testing.T) {
	for number, want := range map[int]string{1: "첫 번째 이동", 10: "열 번째 이동", 11: "11번째 이동"} {
		if got := Korean.T("move %d", number); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestACountOfOneIsSingular(t *testing.T) {
	for count, want := range map[int]string{0: "Wrote 0 cases to a.", 1: "Wrote 1 case to a.", 21: "Wrote 21 cases to a."} {
		if got := English.T("Wrote %d cases to %s.", count, "a"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	for plural, singular := range singulars {
		// Only a format that is in use has Korean.
		if koreanOf(plural) == plural {
			t.Errorf("%q is not used", plural)
		}
		if !slices.Equal(verbPattern().FindAllString(plural, -1), verbPattern().FindAllString(singular, -1)) {
			t.Errorf("%q takes other arguments than %q", singular, plural)
		}
	}
}
