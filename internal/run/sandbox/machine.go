package sandbox

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/refute/refute/internal/i18n"
)

// A Ceiling is a hard limit that refute has inherited, as from ulimit, and cannot raise.
type Ceiling struct {
	// Flag is the flag of ulimit that sets it, Value is in that flag's unit, and Of names what it limits.
	Flag  string
	Value int64
	Of    i18n.Message
}

func (c Ceiling) String() string { return c.Translatable().String() }

// Translatable implements [i18n.Translatable].
func (c Ceiling) Translatable() i18n.Message {
	return i18n.M("%v (ulimit %s %d)", c.Of, c.Flag, c.Value)
}

// IsAmple reports whether it is a limit on processes too high to matter, as every system has.
func (c Ceiling) IsAmple() bool {
	const manyProcesses = 1024
	return c.Flag == processesFlag && c.Value >= manyProcesses
}

// The flags of ulimit.
const (
	stackFlag     = "-s"
	addressFlag   = "-v"
	dataFlag      = "-d"
	fileFlag      = "-f"
	cpuFlag       = "-t"
	processesFlag = "-u"
)

func ceilingOf(flag string) (c Ceiling, exists bool) {
	for _, c := range Ceilings() {
		if c.Flag == flag {
			return c, true
		}
	}
	return c, false
}

// manyThreads is how many a program should be able to start. Each takes as much address
// space as the stack has.
const manyThreads = 64

// StackKB returns how much of the wanted stack a program can get on this machine.
func StackKB(wanted int64) int64 {
	if c, exists := ceilingOf(stackFlag); exists {
		wanted = min(wanted, c.Value)
	}
	for _, flag := range []string{addressFlag, dataFlag} {
		if c, exists := ceilingOf(flag); exists {
			wanted = min(wanted, c.Value/manyThreads)
		}
	}
	return min(wanted, largestMappingKB())
}

// These match what programs and compilers print when the system refuses them something.
var (
	saysNoMemory = regexp.MustCompile(`(?i)out of memory|OutOfMemory|MemoryError|bad_alloc|memory exhausted|` +
		`insufficient memory|(?:cannot|could not|failed to|unable to) (?:allocate|reserve|map)|` +
		`allocation (?:of|failed)|Killed signal`)
	saysNoThread = regexp.MustCompile(`(?i)(?:can't|cannot|unable to|failed to) (?:start|create|spawn)[a-zA-Z ]* thread|` +
		`Resource temporarily unavailable`)
	saysNoDisk = regexp.MustCompile(`(?i)No space left|quota exceeded|not enough space on the disk`)
)

// CheckMachine returns an error if the machine, as it is now, may be what made a run fail.
// It returns nil if the failure is the program's own.
func (b *Box) CheckMachine(r Result, limits Limits) error {
	said := string(r.Stderr)
	if b.isDiskFull(said) {
		return i18n.Errorf("this machine may be at fault: the temporary folder %s is full", os.TempDir())
	}
	if r.Stopped != NoLimit && r.Stopped != IdleLimit {
		return nil // it passed one of refute's own limits
	}
	for _, c := range Ceilings() {
		if b.mayHaveHit(c, r, limits) {
			return i18n.Errorf("this machine may be at fault: it limits %v, and a judge does not", c)
		}
	}
	wasRefused := r.Signal == killSignal && r.Stopped == NoLimit || saysNoMemory.MatchString(said)
	if free, isKnown := freeMemoryKB(); wasRefused && isKnown && free < limits.MemoryKB {
		return i18n.Errorf("this machine may be at fault: it has %d MB of memory free, and the limit is %d MB",
			free>>10, limits.MemoryKB>>10)
	}
	return nil
}

func (b *Box) mayHaveHit(c Ceiling, r Result, limits Limits) bool {
	// A program that overflows a stack this large is at fault itself, whatever its memory limit.
	const ampleStackKB = 256 << 10
	switch c.Flag {
	case stackFlag:
		return c.Value < min(b.stackKB, ampleStackKB) && looksLikeStackOverflow(r)
	case addressFlag, dataFlag:
		said := slices.Concat(r.Stderr, r.Stdout[:min(len(r.Stdout), keptStderrBytes)]) // the JVM complains on stdout
		return r.Signal != 0 || saysNoMemory.Match(said) || saysNoThread.Match(said)
	case fileFlag:
		isTight := c.Value<<10 < max(limits.OutputBytes, b.fileKB<<10)
		wasHit := r.Signal == fileSignal || strings.Contains(string(r.Stderr), "too large")
		return isTight && wasHit
	case cpuFlag:
		const nearlyAll = 0.9
		return r.Signal != 0 && r.Stopped == NoLimit && r.CPU.Seconds() > nearlyAll*float64(c.Value)
	}
	// What is left is the limit on processes.
	return !c.IsAmple() && (r.Stopped == IdleLimit || saysNoThread.Match(r.Stderr))
}

// isDiskFull goes by a small write. If a program says that the disk is full, it tries a large one too,
// since a compiler removes its files when it fails.
func (b *Box) isDiskFull(stderr string) bool {
	const smallBytes, largeBytes = 4 << 10, 64 << 20
	return !b.hasRoomFor(smallBytes) || saysNoDisk.MatchString(stderr) && !b.hasRoomFor(largeBytes)
}

// hasRoomFor is false only for lack of space, and not for other trouble, such as a limit on file size.
func (b *Box) hasRoomFor(bytes int) bool {
	path := filepath.Join(b.root, "probe")
	defer os.Remove(path)
	err := os.WriteFile(path, make([]byte, bytes), 0o600)
	return err == nil || !saysNoDisk.MatchString(err.Error())
}
