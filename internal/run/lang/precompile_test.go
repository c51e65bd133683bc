package lang

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/refute/refute/internal/testenv"
)

func TestOnlyASourceThatStartsWithTheHeaderGetsItPrecompiled(t *testing.T) {
	const include = "#include <bits/stdc++.h>\n"
	for before, want := range map[string]bool{
		"": true, "// A note.\n/* Another ** one. */\n\n": true,
		"#define _GLIBCXX_DEBUG\n": false, "#pragma GCC optimize(\"O3\")\n": false,
		"/* a */ int x; /* b */\n": false, "// continued \\\n": false, "/* ": false,
	} {
		if got := startsWithAllHeaders.MatchString(before + include); got != want {
			t.Errorf("after %q: %v", before, got)
		}
	}
}

func TestTheHeaderIsPrecompiledInTheSecondRunAndChangesNothing(t *testing.T) {
	testenv.Slow(t)
	testenv.Need(t, "g++")
	t.Setenv("REFUTE_CACHE", t.TempDir())
	// Each run of refute builds a program that prints a text, and returns how many headers are precompiled by then.
	run := func(expression, want string, o Options) int {
		cache := testenv.Must(OpenCache())
		cache.Background, o.MemoryMB = t.Context(), 256
		text := "#include <bits/stdc++.h>\n#include <bits/stdc++.h>\nint main() { std::cout << " + expression + "; }"
		p, err := cache.Build(t.Context(), Source{Name: "a.cpp", Text: text}, o)
		if err == nil {
			if got := testenv.Must(exec.Command(p.Argv[0]).Output()); string(got) != want {
				t.Errorf("%s printed %q", expression, got)
			}
		} else if !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", expression, err)
		}
		cache.Close()
		return len(testenv.Must(filepath.Glob(cache.Dir + "/*/bits/*.gch")))
	}
	got := []int{
		run("1", "1", Options{}),
		run("2", "2", Options{}),
		run("std::gcd(9, 6)", "3", Options{}),
		run("missing", "missing", Options{}),
		run("std::codecvt_mode::little_endian", "1", Options{Sanitize: true}), // which the light header lacks
	}
	if !slices.Equal(got, []int{0, 1, 1, 1, 1}) {
		t.Errorf("after each run, so many headers were precompiled: %v", got)
	}
}
