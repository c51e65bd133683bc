package sandbox

import (
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// numberAfter returns the number that follows a label in a file of the kernel's. The label
// "" gives the file's first word.
func numberAfter(path, label string) (number int64, exists bool) {
	text, _ := os.ReadFile(path) // not every kernel has every file
	_, rest, hasLabel := strings.Cut(string(text), label)
	words := strings.Fields(rest)
	if !hasLabel || len(words) == 0 {
		return 0, false
	}
	number, err := strconv.ParseInt(words[0], 10, 64)
	return number, err == nil
}

// freeMemoryKB returns the machine's free memory, or the container's limit if that is less.
func freeMemoryKB() (kb int64, isKnown bool) {
	kb, isKnown = numberAfter("/proc/meminfo", "MemAvailable:")
	text, _ := os.ReadFile("/proc/self/cgroup")
	_, group, _ := strings.Cut(strings.TrimSpace(string(text)), "0::")
	for _, path := range []string{filepath.Join(group, "memory.max"), "memory.max", "memory/memory.limit_in_bytes"} {
		if bytes, exists := numberAfter(filepath.Join("/sys/fs/cgroup", path), ""); exists {
			kb = min(kb, bytes>>10)
		}
	}
	return kb, isKnown
}

// largestMappingKB returns the largest stack that the kernel will give each of many threads.
func largestMappingKB() int64 {
	const neverOvercommit = 2
	total, isKnown := numberAfter("/proc/meminfo", "MemTotal:")
	if !isKnown {
		return math.MaxInt64
	}
	if mode, _ := numberAfter("/proc/sys/vm/overcommit_memory", ""); mode == neverOvercommit {
		return total / manyThreads
	}
	return total / 2
}
