package folder

import (
	"path/filepath"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
)

// settleMetadata reads testcase.ac's metadata.yaml.
func settleMetadata(r *reading) error {
	var metadata struct {
		Title          string  `yaml:"title"`
		TimeLimitMS    float64 `yaml:"timeLimitMs"`
		MemoryLimitMB  float64 `yaml:"memoryLimitMb"`
		IsSpecialJudge bool    `yaml:"isSpecialJudge"`
		OutputOnly     bool    `yaml:"outputOnly"`
	}
	const name = "metadata.yaml"
	if err := r.readYAML(name, &metadata); err != nil {
		return err
	}
	r.Name = metadata.Title
	r.LacksChecker = r.LacksChecker || metadata.IsSpecialJudge
	if metadata.OutputOnly {
		r.Tests = append(r.Tests, custom.Test{}) // its one input is empty
	}
	return r.setLimits(name, metadata.TimeLimitMS/1000, metadata.MemoryLimitMB)
}

// readYAML leaves the settings as they are if the file is not there.
func (r *reading) readYAML(name string, settings any) error {
	path := firstFile(filepath.Join(r.dir, name))
	if path == "" {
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

// setLimits takes 0 for a limit that the file does not give.
func (r *reading) setLimits(file string, seconds, megabytes float64) error {
	const maxSeconds, maxMegabytes = 3600, 1 << 16
	if isInRange := 0 <= seconds && seconds <= maxSeconds && 0 <= megabytes && megabytes <= maxMegabytes; !isInRange {
		return i18n.Errorf("%s: the limits are %v s and %v MB (allowed: up to %d s and %d MB)",
			filepath.Join(r.dir, file), seconds, megabytes, maxSeconds, maxMegabytes)
	}
	r.TimeLimit = time.Duration(seconds * float64(time.Second)).Round(time.Millisecond)
	r.MemoryMB = int(megabytes)
	return nil
}
