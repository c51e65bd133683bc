package run

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/run/sandbox"
	"github.com/refute/refute/internal/testenv"
)

var cache *lang.Cache

func TestMain(m *testing.M) {
	dir := testenv.Must(os.MkdirTemp("", "refute-test-"))
	defer os.RemoveAll(dir)
	_ = os.Setenv("REFUTE_CACHE", filepath.Join(dir, "cache"))
	cache = testenv.Must(lang.OpenCache())
	defer cache.Close()
	m.Run()
}

// ampleLimits have so much time that the speed of the machine does not matter.
var ampleLimits = Limits{CPU: 10 * time.Minute, MemoryKB: 256 << 10, OutputBytes: 1 << 20}

var toolOfExtension = map[string]string{".c": "gcc", ".cpp": "g++", ".py": "python3", ".java": "javac"}

func build(t *testing.T, name, text string, o lang.Options) *lang.Program {
	t.Helper()
	testenv.Need(t, toolOfExtension[filepath.Ext(name)])
	o.MemoryMB = int(ampleLimits.MemoryKB >> 10)
	program, err := cache.Build(t.Context(), lang.Source{Name: name, Text: text}, o)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// warmRunner builds a text, and skips the test if this system has no server for it.
func warmRunner(t *testing.T, name, text string, limits Limits) *Runner {
	t.Helper()
	program := build(t, name, text, lang.Options{})
	if !sandbox.HasChannel || filepath.Ext(name) == ".c" && runtime.GOOS != "linux" {
		t.Skip("there are no warm runs here")
	}
	r := New(program, limits)
	t.Cleanup(r.Close)
	return r
}

func mustRun(t *testing.T, r *Runner, call Call, mode engine.Mode) engine.Outcome {
	t.Helper()
	o, err := r.Run(t.Context(), call, mode)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// inBothModes runs a call warm and fresh, and checks each outcome.
func inBothModes(t *testing.T, r *Runner, call Call, check func(engine.Outcome)) {
	t.Helper()
	for _, mode := range []engine.Mode{engine.Quick, engine.Fresh} {
		o := mustRun(t, r, call, mode)
		if wantsWarm := mode == engine.Quick; o.Warm != wantsWarm {
			t.Errorf("the run was warm: %v; want %v", o.Warm, wantsWarm)
		}
		check(o)
	}
}
