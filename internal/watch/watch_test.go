package watch

import (
	"maps"
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyAUsersOwnFilesCountAsAChange(t *testing.T) {
	for name, isAChange := range map[string]bool{
		"main.cpp": true, "tests/1.in": true, ".cph/.main.cpp_0.prob": true,
		".main.cpp.swp": false, "main.cpp~": false, "saved/1.in": false, "main.debug": false, ".git/index": false,
	} {
		dir := t.TempDir()
		files := Files{Paths: []string{dir, "no such file"}, Ignored: []string{filepath.Join(dir, "saved")}}
		before, path := files.Look(), filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o644); err != nil {
			t.Fatal(err)
		}
		if maps.Equal(before, files.Look()) == isAChange {
			t.Errorf("%s: want a change: %v", name, isAChange)
		}
	}
}
