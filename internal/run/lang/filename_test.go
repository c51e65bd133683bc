package lang

import "testing"

func TestRestoreFileName(t *testing.T) {
	for text, want := range map[string]string{
		"main.cpp:3:5: error\nmain.cpp:4:1: note":      "$1.x:3:5: error\n$1.x:4:1: note",
		"./main.go:5:2: undefined":                     "$1.x:5:2: undefined",
		`File "/tmp/refute-1/scratch/main.py", line 2`: `File "$1.x", line 2`,
		`File "C:\Temp\refute-1\scratch\main.py"`:      `File "$1.x"`,
		"at f (file:///tmp/r/scratch/main.mjs:1:7)":    "at f ($1.x:1:7)",
		"at MainKt.main(main.kt:3)":                    "at MainKt.main($1.x:3)",
		"main.cs(4,1): error":                          "$1.x(4,1): error",
	} {
		if got := RestoreFileName(text, "work/$1.x"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOtherFilesKeepTheirNames(t *testing.T) {
	for _, text := range []string{`File "/usr/lib/unittest/main.py"`, "domain.c:3", "1-main.c:3", "main.class", "main.main()"} {
		if got := RestoreFileName(text, "a.c"); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}
