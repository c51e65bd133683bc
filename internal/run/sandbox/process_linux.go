package sandbox

import (
	"bytes"
	"errors"
	"os"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const utf8Locale = "C.UTF-8"

type platform struct {
	ownNamespace    bool // the helper is process 1, and every other process is a program's
	ownSharedMemory bool
	streamFiles     []string // the streams that are files on a disk
}

// executable stays valid if the file is replaced while refute runs.
func executable() (string, error) { return "/proc/self/exe", nil }

// newStream falls back on a file beside the scratch folder, as WSL1 needs.
func (h *helper) newStream(name string) (*os.File, error) {
	if !h.config.WithoutMemfd {
		if fd, err := unix.MemfdCreate(name, unix.MFD_CLOEXEC); err == nil {
			return appending(os.NewFile(uintptr(fd), name))
		}
	}
	f, err := os.Create(name)
	if err != nil {
		return nil, err
	}
	h.streamFiles = append(h.streamFiles, name)
	return appending(f)
}

// clearSharedMemory empties the shared memory, if it is the helper's own.
func (h *helper) clearSharedMemory() {
	if !h.ownSharedMemory {
		return
	}
	left, _ := os.ReadDir(sharedMemory) // what stays is seen by this program's next run only
	for _, entry := range left {
		_ = RemoveAll(sharedMemory + "/" + entry.Name())
	}
}

func (h *helper) start(r Request, s streams) (int, error) {
	if r.Measure {
		if pid, err := h.forkExec(r, s, true); err == nil { // some machines forbid ptrace
			return pid, nil
		}
	}
	return h.forkExec(r, s, false)
}

// wait waits for a program to end. Its ru_maxrss starts from the helper's own
// peak, so a traced program is stopped as it exits and asked for its VmHWM.
func (h *helper) wait(pid int) (Result, error) {
	const slackKB = 1024
	var peak int64
	for started := false; ; started = true {
		status, usage, err := wait4(pid, 0)
		if err != nil || !status.Stopped() {
			result := resultOf(status, usage)
			// Well above the helper's peak, ru_maxrss is the program's own. Below that, only a trace can tell.
			if result.MemoryKB <= peakKB("self")+slackKB {
				result.MemoryKB = peak
			}
			return result, err
		}
		// A failure below means that the program has been killed, which wait4 reports.
		signal := 0
		switch {
		case !started:
			_ = unix.PtraceSetOptions(pid, unix.PTRACE_O_TRACEEXIT|unix.PTRACE_O_TRACEEXEC|unix.PTRACE_O_EXITKILL)
		case status.TrapCause() == unix.PTRACE_EVENT_EXIT:
			peak = peakKB(strconv.Itoa(pid))
		case status.TrapCause() != unix.PTRACE_EVENT_EXEC:
			signal = int(status.StopSignal())
		}
		_ = unix.PtraceCont(pid, signal)
	}
}

func peakKB(process string) int64 {
	kb, _ := numberAfter("/proc/"+process+"/status", "VmHWM:") // a process that has gone has no peak
	return kb
}

// A process is some fields of /proc/PID/stat.
type process struct {
	pid, parent, threads int
	state                byte
	ticks, pages         int64
}

// The fields of /proc/PID/stat, as proc(5) numbers them.
const (
	stateField               = 3
	parentField              = 4
	userTicksField           = 14
	kernelTicksField         = 15
	childrenUserTicksField   = 16
	childrenKernelTicksField = 17
	threadsField             = 20
	residentPagesField       = 24
)

const ticksPerSecond = 100

// Some states of a process.
const (
	stateRunning = 'R'
	stateOnDisk  = 'D'
	stateTraced  = 't'
)

func readProcess(dir string, pid int) (p process, ok bool) {
	text, err := os.ReadFile(dir + "/" + strconv.Itoa(pid) + "/stat")
	// The state follows the name, which is in brackets and may hold anything.
	fromState := bytes.Fields(text[bytes.LastIndexByte(text, ')')+1:])
	if err != nil || len(fromState) <= residentPagesField-stateField {
		return p, false
	}
	number := func(field int) int64 {
		v, _ := strconv.ParseInt(string(fromState[field-stateField]), 10, 64)
		return v
	}
	ownTicks := number(userTicksField) + number(kernelTicksField)
	childrenTicks := number(childrenUserTicksField) + number(childrenKernelTicksField)
	return process{
		pid:     pid,
		parent:  int(number(parentField)),
		threads: int(number(threadsField)),
		state:   fromState[0][0],
		ticks:   ownTicks + childrenTicks,
		pages:   number(residentPagesField),
	}, true
}

func numberedEntries(dir string) (numbers []int) {
	f, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer f.Close()
	names, _ := f.Readdirnames(0) // the folder goes with its process
	for _, name := range names {
		if n, err := strconv.Atoi(name); err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// descendants lists the helper's children, theirs, and so on. Orphans are among
// them, because the helper is a subreaper.
func descendants(pids []int) (found []process) {
	children := map[int][]process{}
	for _, pid := range pids {
		if p, ok := readProcess("/proc", pid); ok {
			children[p.parent] = append(children[p.parent], p)
		}
	}
	found = children[os.Getpid()]
	for i := 0; i < len(found) && len(found) <= len(pids); i++ {
		found = append(found, children[found[i].pid]...)
	}
	return found
}

func (h *helper) sample(r *run) (s sample) {
	limits := r.limits
	pids := numberedEntries("/proc")
	if besidesHelper := len(pids) - 1; h.ownNamespace && besidesHelper > limits.Processes {
		return sample{processes: besidesHelper, busy: true} // reading each would let a fork bomb grow
	}
	family := descendants(pids)
	var sumKB int64
	for _, p := range family {
		s.processes++
		s.cpu += time.Duration(p.ticks) * time.Second / ticksPerSecond
		s.memoryKB = max(s.memoryKB, p.residentKB())
		s.busy = s.busy || p.isBusy()
		s.isReading = s.isReading || r.dialog != nil && !s.busy && p.isReading()
		sumKB += p.residentKB()
	}
	// The sum counts shared pages twice. Finding the private ones stalls a large process, so
	// that is done only if the sum is over the limit.
	if len(family) > 1 && sumKB > limits.MemoryKB {
		s.memoryKB = family[0].residentKB()
		for _, child := range family[1:] {
			s.memoryKB += child.privateKB()
		}
	}
	return s
}

func (p process) residentKB() int64 { return p.pages * int64(os.Getpagesize()) >> 10 }

// privateKB leaves out what a child shares with its parent.
func (p process) privateKB() (kb int64) {
	text, _ := os.ReadFile("/proc/" + strconv.Itoa(p.pid) + "/smaps_rollup")
	for line := range bytes.Lines(text) {
		if fields := bytes.Fields(line); len(fields) > 1 && bytes.HasPrefix(line, []byte("Private_")) {
			n, _ := strconv.ParseInt(string(fields[1]), 10, 64)
			kb += n
		}
	}
	return kb
}

func (p process) isAtWork() bool { return p.state == stateRunning || p.state == stateOnDisk }

// isBusy looks at every thread, since the state of a process is that of its first.
func (p process) isBusy() bool {
	if p.isAtWork() || p.state == stateTraced {
		return true
	}
	if p.threads > 1 {
		tasks := "/proc/" + strconv.Itoa(p.pid) + "/task"
		for _, tid := range numberedEntries(tasks) {
			if thread, ok := readProcess(tasks, tid); ok && thread.isAtWork() {
				return true
			}
		}
	}
	return false
}

// isReading reports whether a thread waits for a pipe, by the name of the kernel's function that it is in.
func (p process) isReading() bool {
	tasks := "/proc/" + strconv.Itoa(p.pid) + "/task"
	for _, tid := range numberedEntries(tasks) {
		function, _ := os.ReadFile(tasks + "/" + strconv.Itoa(tid) + "/wchan") // a kernel need not tell
		if bytes.Contains(function, []byte("pipe_")) {
			return true
		}
	}
	return false
}

// kill ends a program and all that it started. Errors mean that they have ended.
func (h *helper) kill(pid int) {
	if h.ownNamespace {
		_ = syscall.Kill(-1, syscall.SIGKILL) // this reaches only the helper's own namespace, and all of it at once
		return
	}
	_ = syscall.Kill(-pid, syscall.SIGKILL)
	for _, p := range descendants(numberedEntries("/proc")) {
		_ = syscall.Kill(p.pid, syscall.SIGKILL)
	}
}

// reap returns when the helper has no child left.
func (h *helper) reap(pid int) {
	for {
		ended, err := syscall.Wait4(-1, nil, syscall.WNOHANG|syscall.WALL, nil)
		if errors.Is(err, syscall.ECHILD) {
			return
		}
		if ended <= 0 {
			h.kill(pid)
			time.Sleep(100 * time.Microsecond)
		}
	}
}
