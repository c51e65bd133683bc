//go:build !windows

package term

import (
	"os/exec"
	"runtime"
	"strings"
)

func systemLanguage() string {
	if runtime.GOOS != "darwin" {
		return ""
	}
	out, _ := exec.Command("/usr/bin/defaults", "read", "-g", "AppleLocale").Output() // no answer means English
	return strings.TrimSpace(string(out))
}
