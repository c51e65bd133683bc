//go:build unix

package sandbox

import (
	"runtime"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/refute/refute/internal/i18n"
)

const (
	killSignal = int(syscall.SIGKILL)
	fileSignal = int(syscall.SIGXFSZ)
)

var resources = []struct {
	resource int
	flag     string
	of       i18n.Message
	unit     uint64
}{
	{unix.RLIMIT_STACK, stackFlag, i18n.M("the stack"), 1 << 10},
	{unix.RLIMIT_AS, addressFlag, i18n.M("address space"), 1 << 10},
	{unix.RLIMIT_DATA, dataFlag, i18n.M("data"), 1 << 10},
	{unix.RLIMIT_FSIZE, fileFlag, i18n.M("the size of files"), 1 << 10},
	{unix.RLIMIT_CPU, cpuFlag, i18n.M("CPU time"), 1},
	{unix.RLIMIT_NPROC, processesFlag, i18n.M("processes"), 1},
}

// Ceilings lists the hard limits that this process has.
var Ceilings = sync.OnceValue(func() (all []Ceiling) {
	for _, r := range resources {
		var limit unix.Rlimit
		if unix.Getrlimit(r.resource, &limit) == nil && limit.Max != unix.RLIM_INFINITY {
			all = append(all, Ceiling{Flag: r.flag, Value: int64(limit.Max / r.unit), Of: r.of})
		}
	}
	return all
})

// setLimits sets the limits that programs inherit. The user's soft limits are meant for other
// programs, so they are raised to the hard ones.
func (h *helper) setLimits() {
	syscall.CloseOnExec(channelIn) // only a program that uses the channel gets these
	syscall.CloseOnExec(channelOut)
	set := func(resource int, wanted uint64) {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) == nil {
			limit.Cur = min(limit.Max, wanted)
			_ = unix.Setrlimit(resource, &limit) // Ceilings reports what cannot be raised
		}
	}
	for _, resource := range []int{unix.RLIMIT_AS, unix.RLIMIT_DATA, unix.RLIMIT_CPU, unix.RLIMIT_NPROC} {
		set(resource, unix.RLIM_INFINITY)
	}
	set(unix.RLIMIT_CORE, 0)
	if h.config.StackKB > 0 {
		set(unix.RLIMIT_STACK, uint64(StackKB(h.config.StackKB))<<10)
	}
	if h.config.FileKB > 0 {
		set(unix.RLIMIT_FSIZE, uint64(h.config.FileKB)<<10)
	}
}

// looksLikeStackOverflow reports whether a run ended as one does that has too little stack.
// On macOS the stack of a C program is the linker's, whatever the limit.
func looksLikeStackOverflow(r Result) bool {
	isFault := r.Signal == int(syscall.SIGSEGV) || r.Signal == int(syscall.SIGBUS)
	return isFault && runtime.GOOS == "linux" || strings.Contains(string(r.Stderr), "overflowed its stack")
}
