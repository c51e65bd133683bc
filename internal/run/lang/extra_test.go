package lang

import (
	"testing"
)

func TestAStrictBuildHasTheExtraFilesAndTheIncludedOnesWin(t *testing.T) {
	o := Options{
		Strict: true,
		Extra:  ExtraFiles{"lib/two.c": "int two(void) { return 2; }", "factor.h": "#define FACTOR 1", "table.txt": "data"},
		Included: map[string]ExtraFiles{
			"c":      {"factor.h": "#define FACTOR 3"},
			"python": {"helper.py": ""},
		},
	}
	source := Source{Name: "a.c", Text: "#include \"factor.h\"\nint two(void);\nint main(void) { return FACTOR * two(); }"}
	p := mustBuild(t, emptyCache(t), source, o)
	wantStatus(t, p, 6)
	if _, hasAnothers := p.Scripts["helper.py"]; hasAnothers || p.Scripts["table.txt"] != "data" {
		t.Errorf("it runs beside %v", p.Scripts)
	}
}
