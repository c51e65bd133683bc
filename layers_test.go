package refute_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/refute/refute/internal/testenv"
)

const module = "github.com/refute/refute"

// layers lists every package from the top down, as docs/architecture.md does. A
// package may import only those in a lower layer.
var layers = [][]string{
	{"cmd/refute", "fuzz/example", "internal/tools/*", "internal/bench"},
	{"fuzz", "oracle"},
	{"internal/show/page"},
	{"internal/show/report", "internal/show/export"},
	{"internal/folder"},
	{"internal/submission", "internal/audit", "internal/custom"},
	{"internal/games", "internal/fix", "internal/cover"},
	{"internal/mutant"},
	{"internal/games/*"},
	{"internal/games/game"},
	{"internal/describe"},
	{"internal/describe/shrink", "internal/describe/infer"},
	{"internal/describe/generate"},
	{"internal/describe/input"},
	{"internal/describe/syntax"},
	{"internal/run", "internal/describe/value", "internal/diagnose", "internal/store", "internal/selfcheck"},
	{"internal/run/lang"},
	{"internal/engine", "internal/run/sandbox", "internal/term"},
	{"optimized", "reference", "internal/testset"},
	{"problem", ".", "internal/atomicfile", "internal/testenv"},
	{"internal/i18n", "internal/plaintext", "internal/suite", "internal/edit", "internal/watch"},
}

// layerOf counts from the top, or returns -1. A package's own name goes before a pattern.
func layerOf(pkg string) int {
	parent := pkg[:strings.LastIndex(pkg, "/")+1]
	for _, name := range []string{pkg, parent + "*"} {
		if i := slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, name) }); i >= 0 {
			return i
		}
	}
	return -1
}

// list returns, by package, the paths in a field of `go list`. The module's own
// are given from its root.
func list(field string) map[string][]string {
	out := testenv.Must(exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .`+field+` " "}}`, "./...").Output())
	packages := map[string][]string{}
	for line := range strings.Lines(strings.NewReplacer(module+"/", "", module, ".").Replace(string(out))) {
		paths := strings.Fields(line)
		packages[paths[0]] = paths[1:]
	}
	return packages
}

func TestImportsPointDown(t *testing.T) {
	packages := list("Imports")
	for pkg, imports := range packages {
		if layerOf(pkg) < 0 {
			t.Errorf("%s has no layer", pkg)
		}
		for _, imported := range imports {
			if _, isOwn := packages[imported]; isOwn && layerOf(imported) <= layerOf(pkg) {
				t.Errorf("%s imports %s, which is not below it", pkg, imported)
			}
			isAGame := layerOf(imported) == layerOf("internal/games/*")
			if isAGame && pkg != "internal/games" && pkg != "internal/tools/suites" {
				t.Errorf("%s imports the game %s, which only the registry and the tool for suites may", pkg, imported)
			}
		}
	}
}

func TestPackagesKnowOnlyWhatTheyShould(t *testing.T) {
	const rapid = "pgregory.net/rapid"
	dependencies := list("Deps")
	for pkg, unknown := range map[string][]string{
		"cmd/refute":          {"testing", rapid}, // which adds global flags
		"internal/engine":     {"testing", rapid, "os/exec", "optimized", "reference"},
		"internal/submission": {"internal/games/game"},
		"internal/games":      {"internal/run/sandbox", "internal/suite"},
		"internal/suite":      {"problem"},
		"internal/edit":       {"os/exec"},
		"fuzz":                {"internal/run/sandbox"},
	} {
		for _, name := range unknown {
			if dependencies[pkg] == nil || slices.Contains(dependencies[pkg], name) {
				t.Errorf("%s is gone, or depends on %s", pkg, name)
			}
		}
	}
}
