package folder

import (
	"os"
	"path/filepath"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
)

// readMetadata reads testcase.ac's metadata.yaml.
func readMetadata(l *loader) error {
	var metadata struct {
		Title          string  `yaml:"title"`
		TimeLimitMS    float64 `yaml:"timeLimitMs"`
		MemoryLimitMB  float64 `yaml:"memoryLimitMb"`
		IsSpecialJudge bool    `yaml:"isSpecialJudge"`
		OutputOnly     bool    `yaml:"outputOnly"`
	}
	const name = "metadata.yaml"
	if err := l.readYAML(name, &metadata); err != nil {
		return err
	}
	l.Name = metadata.Title
	if metadata.IsSpecialJudge && l.Checker == nil {
		l.lacksChecker()
	}
	if metadata.OutputOnly {
		l.Tests = append(l.Tests, custom.Test{}) // its one input is empty
	}
	return l.setLimits(name, metadata.TimeLimitMS/1000, metadata.MemoryLimitMB)
}

// readYAML reads a file of the folder into settings. It leaves them as they are if there is no such file.
func (l *loader) readYAML(name string, settings any) error {
	path := filepath.Join(l.dir, name)
	if !isFile(path) {
		return nil
	}
	text, err := lang.ReadSource(path)
	if err == nil {
		err = yaml.Unmarshal(text, settings)
	}
	if err != nil {
		return i18n.Errorf("%s: %w", path, err)
	}
	return nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// setLimits checks and stores the limits that a file gives. A limit that it does not give is 0.
func (l *loader) setLimits(file string, seconds, megabytes float64) error {
	const maxSeconds, maxMegabytes = 3600, 1 << 16
	isTimeInRange := 0 <= seconds && seconds <= maxSeconds
	isMemoryInRange := 0 <= megabytes && megabytes <= maxMegabytes
	if !isTimeInRange || !isMemoryInRange {
		return i18n.Errorf("%s: the limits are %v s and %v MB (allowed: up to %d s and %d MB)",
			filepath.Join(l.dir, file), seconds, megabytes, maxSeconds, maxMegabytes)
	}
	l.Limits.Time = time.Duration(seconds * float64(time.Second)).Round(time.Millisecond)
	l.Limits.MemoryMB = int(megabytes)
	return nil
}
