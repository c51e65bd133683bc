package run

import (
	"context"
	"strings"
	"testing"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/problem"
)

func TestASanitizersReportIsReducedToOneLine(t *testing.T) {
	const (
		overflow  = "==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60\n"
		abort     = "==7==ERROR: AddressSanitizer: ABRT on unknown address\n"
		assertion = "stl_vector.h:1123: operator[]: Assertion '__n < this->size()' failed.\n"
		inLibrary = "    #0 0x7f in memcpy ../src/a+b.cpp:827\n    #1 0x55 in f data+b.cpp:3\n"
		inSource  = "    #2 0x55 in g a+b.cpp:9\n    #3 0x55 in main a+b.cpp:20\n"
	)
	s := NewSanitizer("work/a+b.cpp", &lang.Program{Name: "/home/me/work/a+b.cpp"}, ampleLimits)
	for _, c := range []struct{ why, stderr, want string }{
		{"UBSan gives the place first", "a+b.cpp:7:12: runtime error: overflow\n" + inSource, "work/a+b.cpp:7: overflow"},
		{"in a header, the caller counts", "x.h:5:1: runtime error: shift\n" + inSource, "work/a+b.cpp:9: shift"},
		{"files with similar names are skipped", overflow + inLibrary + inSource, "work/a+b.cpp:9: heap-buffer-overflow"},
		{"a stack need not reach the source", overflow + inLibrary, "heap-buffer-overflow"},
		{"a container's assertion", assertion + abort + inSource, "work/a+b.cpp:9: index out of bounds of a container"},
		{"the program's own abort", abort + inSource, ""},
		{"a debug print", "at a+b.cpp:4\n", ""},
	} {
		if got := s.parseReport(c.stderr); got.String() != c.want || got.IsZero() != (c.want == "") {
			t.Errorf("%s: got %q, want %q", c.why, got, c.want)
		}
	}
	if got := i18n.Korean.Say(s.parseReport(assertion + inSource)); got != "work/a+b.cpp:9: 컨테이너의 범위를 벗어난 인덱스" {
		t.Errorf("in Korean it is %q", got)
	}
}

// A textCase is a case of which only the text is used.
type textCase struct {
	problem.Case
	text string
}

func (c textCase) String() string { return c.text }

func TestAFindingMakesARunThatEndedNormallyCrash(t *testing.T) {
	t.Parallel()
	const text = "#include <stdio.h>\nint a[3];\nint main() { a[getchar() - '0'] = 1; }"
	s := NewSanitizer("work/mine.c", build(t, "work/mine.c", text, lang.Options{Sanitize: true}), ampleLimits)
	defer s.Close()
	plain := engine.SolverFunc(func(context.Context, problem.Case, engine.Mode) (engine.Outcome, error) {
		return engine.Outcome{Output: "plain"}, nil
	})
	solve := func(input string) engine.Outcome {
		return testenv.Must(s.Behind(plain).Solve(t.Context(), textCase{text: input}, engine.Quick))
	}
	if o := solve("2"); !o.Answered() || o.Output != "plain" {
		t.Errorf("an index in bounds gave %+v", o)
	}
	if o := solve("3"); o.Ending != engine.Crashed || !strings.HasPrefix(o.Message.String(), "work/mine.c:3: index 3 out of") {
		t.Errorf("an index out of bounds gave %+v", o)
	}
}
