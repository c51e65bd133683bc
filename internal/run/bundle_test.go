package run

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/refute/refute/internal/edit"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/testenv"
)

// Each of these counts up to 3 in steps of 1, and prints the count.
var counters = map[string]string{
	"a.c":       `int main() { int n = 0; again: while (n < 3) n += 1; if (n < 0) goto again; printf("%d\n", n); }`,
	"a.cpp":     "#include <cstdio>\nint main() { int n = 0; while (n < 3) n += 1; printf(\"%d\\n\", n); }",
	"a.py":      "n = 0\nwhile n < 3: n += 1\nprint(n)\n",
	"Main.java": `public class Main { public static void main(String[] a) { int n = 0; while (n < 3) n += 1; System.out.println(n); } }`,
}

func TestABundleRunsTheCopyThatIsChosen(t *testing.T) {
	const ample, short = time.Minute, 20 * time.Millisecond
	for name, text := range counters {
		t.Run(name, func(t *testing.T) {
			if filepath.Ext(name) == ".java" {
				testenv.Slow(t)
			}
			t.Parallel()
			original := build(t, name, text, lang.Options{})
			var edits []edit.Edit
			for _, step := range []string{"2", "unknown", "0", "5"} {
				at := strings.Index(text, "+= 1") + len("+= ")
				edits = append(edits, edit.Edit{Changes: []edit.Change{{Start: at, End: at + 1, Text: step}}})
			}
			source := edit.Parse(original.Source, edit.DialectOf(original.Language.ID))
			bundle := testenv.Must(cache.BuildBundle(t.Context(), original, source, edits, lang.Options{MemoryMB: 256}))
			defer bundle.Discard()
			r := New(bundle.Program, ampleLimits)
			defer r.Close()

			// The copies that do not build or do not end print nothing, and leave the others unharmed.
			for number, want := range []string{lang.Unedited: "3\n", 1: "4\n", 2: "", 3: "", 4: "5\n"} {
				limit := ample
				if want == "" {
					limit = short
				}
				var o engine.Outcome
				if bundle.Has(number) {
					o = mustRun(t, r, Call{Files: bundle.FilesToRun(number, limit)}, engine.Quick)
				}
				if o.Output != want {
					t.Errorf("copy %d gave %+v, want %q", number, o, want)
				}
			}
		})
	}
}
