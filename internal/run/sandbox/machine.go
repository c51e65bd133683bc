package sandbox

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/refute/refute/internal/i18n"
)

// A Ceiling is a limit that refute has inherited, as from ulimit, and cannot raise.
type Ceiling struct {
	// Flag is ulimit's, and Value is in ulimit's unit.
	Flag  string
	Value int64
	Of    i18n.Message
}

func (c Ceiling) String() string { return c.Translatable().String() }

// Translatable implements [i18n.Translatable].
func (c Ceiling) Translatable() i18n.Message {
	return i18n.M("%v (ulimit %s %d)", c.Of, c.Flag, c.Value)
}

// IsAmple is true of a limit on processes as every system has one.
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

// What programs and compilers say when the system refuses them something.
var (
	wantOfMemory = regexp.MustCompile(`(?i)out of memory|OutOfMemory|MemoryError|bad_alloc|memory exhausted|` +
		`insufficient memory|(?:cannot|could not|failed to|unable to) (?:allocate|reserve|map)|` +
		`allocation (?:of|failed)|Killed signal`)
	wantOfThread = regexp.MustCompile(`(?i)(?:can't|cannot|unable to|failed to) (?:start|create|spawn)[a-zA-Z ]* thread|` +
		`Resource temporarily unavailable`)
	wantOfDisk = regexp.MustCompile(`(?i)No space left|quota exceeded|not enough space on the disk`)
)

// CheckMachine looks at the machine as it is now, and returns what about it may have made a run
// fail. It returns nil if the failure is the program's own.
func (b *Box) CheckMachine(r Result, limits Limits) error {
	said := string(r.Stderr)
	if err := b.checkDisk(); err != nil || wantOfDisk.MatchString(said) && b.isDiskNearlyFull() {
		return i18n.Errorf("this machine may be at fault: the temporary folder %s is full", os.TempDir())
	}
	if r.Stopped != NoLimit && r.Stopped != IdleLimit {
		return nil // we stopped it, for what it did itself
	}
	for _, c := range Ceilings() {
		if b.mayHaveHit(c, r, limits) {
			return i18n.Errorf("this machine may be at fault: it limits %v, and a judge does not", c)
		}
	}
	wasRefused := r.Signal == killSignal && r.Stopped == NoLimit || wantOfMemory.MatchString(said)
	if free, isKnown := freeMemoryKB(); wasRefused && isKnown && free < limits.MemoryKB {
		return i18n.Errorf("this machine may be at fault: it has %d MB of memory free, and the limit is %d MB",
			free>>10, limits.MemoryKB>>10)
	}
	return nil
}

func (b *Box) mayHaveHit(c Ceiling, r Result, limits Limits) bool {
	// A stack this large is not what stops a program, whatever its limit of memory.
	const ampleStackKB = 256 << 10
	switch c.Flag {
	case stackFlag:
		return c.Value < min(b.stackKB, ampleStackKB) && overflowsLikeThis(r)
	case addressFlag, dataFlag:
		said := slices.Concat(r.Stderr, r.Stdout[:min(len(r.Stdout), stderrKept)]) // the JVM complains on stdout
		return r.Signal != 0 || wantOfMemory.Match(said) || wantOfThread.Match(said)
	case fileFlag:
		isTight := c.Value<<10 < max(limits.OutputBytes, b.fileKB<<10)
		wasHit := r.Signal == fileSignal || strings.Contains(string(r.Stderr), "too large")
		return isTight && wasHit
	case cpuFlag:
		const nearlyAll = 0.9
		return r.Signal != 0 && r.Stopped == NoLimit && r.CPU.Seconds() > nearlyAll*float64(c.Value)
	}
	// What is left is the limit on processes.
	return !c.IsAmple() && (r.Stopped == IdleLimit || wantOfThread.Match(r.Stderr))
}

// checkDisk tries to write a little beside the scratch folder.
func (b *Box) checkDisk() error { return b.tryWriting(4 << 10) }

// isDiskNearlyFull allows for what a compiler has removed again since it failed.
func (b *Box) isDiskNearlyFull() bool { return b.tryWriting(64<<20) != nil }

func (b *Box) tryWriting(bytes int) error {
	path := filepath.Join(b.root, "probe")
	defer os.Remove(path)
	err := os.WriteFile(path, make([]byte, bytes), 0o600)
	if err != nil && !wantOfDisk.MatchString(err.Error()) {
		return nil // some other trouble, such as a limit on files
	}
	return err
}
