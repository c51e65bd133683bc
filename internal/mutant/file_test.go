package mutant

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/testenv"
)

func fileOf(t *testing.T, raw string) (file *userFile, path, built string) {
	path = filepath.Join(t.TempDir(), "my main.c")
	if err := os.WriteFile(path, []byte(raw), 0o644); err != nil {
		t.Fatal(err)
	}
	built = lang.Cleaned([]byte(raw))
	return testenv.Must(readFile(&lang.Program{Name: path, Source: built})), path, built
}

func TestAPatchAppliesToTheFileAsItWasSaved(t *testing.T) {
	testenv.Need(t, "patch")
	const clean = "int a = 1;\nint b = 2;\n// note\nint c = 3;\nint d = 4;\n"
	savings := map[string]func(string) string{
		"clean":              func(text string) string { return text },
		"CRLF":               strings.NewReplacer("\n", "\r\n").Replace,
		"a byte order mark":  func(text string) string { return "\ufeff" + text },
		"no last line break": func(text string) string { return strings.TrimSuffix(text, "\n") },
		"a comment in CP949": strings.NewReplacer("note", "\xc7\xd1\xb1\xdb").Replace,
		"CRLF, mark and UTF-8": func(text string) string {
			return "\ufeff" + strings.NewReplacer("\n", "\r\n", "note", "한글").Replace(text)
		},
	}
	for name, saved := range savings {
		for _, change := range [][2]string{{"= 1", "= 0"}, {"= 2", "= 7"}, {"= 4", "= 5"}} {
			file, path, built := fileOf(t, saved(clean))
			cmd := exec.Command("patch", path)
			patch := file.patch(strings.Replace(built, change[0], change[1], 1))
			cmd.Stdin = strings.NewReader(patch)
			said, err := cmd.CombinedOutput()
			got, want := string(testenv.Must(os.ReadFile(path))), saved(strings.Replace(clean, change[0], change[1], 1))
			if err != nil || got != want {
				t.Errorf("%s: the patch %q gave %q, want %q; patch said %s", name, patch, got, want, said)
			}
		}
	}
}

func TestALineThatWasNotBuiltAsItStandsGetsNoEdit(t *testing.T) {
	file, _, _ := fileOf(t, "int a = {{limit}};\nint b = 2;\n")
	file.built[0] = "int a = 5;\n"
	if file.has([]int{1}) || !file.has([]int{2}) || file.has([]int{3}) {
		t.Error("only the second line may be edited")
	}
}
