package sandbox

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/refute/refute/internal/i18n"
)

// HasChannel reports whether [Request.UsesChannel] works here.
const HasChannel = false

const utf8Locale = "C.UTF-8"

var (
	keptVariables = []string{"PATH", "PATHEXT", "SystemRoot", "SystemDrive", "ComSpec", "TEMP", "TMP"}
	caughtSignals = []os.Signal{os.Interrupt}
)

// Each program runs in a job object, which counts and ends its children too.
type platform struct {
	cmd *exec.Cmd
	job windows.Handle
	// process outlives cmd's own handle, so that its peak can be asked for in the end.
	process  windows.Handle
	lastCPU  time.Duration
	lastIdle windows.Filetime
}

func executable() (string, error) { return os.Executable() }

func helperAttributes(bool) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
}

func (*helper) clearSharedMemory() {}

func (*helper) newStream(name string) (*os.File, error) { return os.Create(name) }

func (h *helper) confine() Capabilities {
	windows.SetErrorMode(windows.SEM_FAILCRITICALERRORS | windows.SEM_NOGPFAULTERRORBOX) // a crash opens no dialog
	return Capabilities{Memory: true}
}

func (h *helper) start(r Request, s streams) (pid int, err error) {
	if h.job, err = windows.CreateJobObject(nil, nil); err != nil {
		return 0, err
	}
	h.cmd, h.lastCPU = exec.Command(r.Argv[0], r.Argv[1:]...), 0
	h.cmd.Dir = cmp.Or(r.Dir, h.config.Scratch)
	h.cmd.Env = h.config.Env
	h.cmd.Stdin, h.cmd.Stdout, h.cmd.Stderr = s.stdin, s.stdout, s.stderr
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(h.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = h.cmd.Start()
	}
	if err != nil {
		return 0, errors.Join(err, windows.CloseHandle(h.job))
	}
	// This fails only if the program has already ended.
	_ = h.cmd.Process.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(h.job, windows.Handle(process)) })
	const rights = windows.PROCESS_QUERY_LIMITED_INFORMATION | windows.PROCESS_VM_READ
	h.process, _ = windows.OpenProcess(rights, false, uint32(h.cmd.Process.Pid)) // without it the memory is 0
	return h.cmd.Process.Pid, nil
}

func (h *helper) wait(int) (Result, error) {
	if err := h.cmd.Wait(); h.cmd.ProcessState == nil {
		return Result{}, err
	}
	state := h.cmd.ProcessState
	return Result{Exit: state.ExitCode(), CPU: state.UserTime() + state.SystemTime(), MemoryKB: h.usage().memoryKB}, nil
}

// usage is zero for what the system will not tell.
func (h *helper) usage() sample {
	var accounts struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		user, kernel, _, _ int64 // in units of 100 ns
		_, _, active, _    uint32
	}
	_ = windows.QueryInformationJobObject(h.job, windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(&accounts)), uint32(unsafe.Sizeof(accounts)), nil)
	const tick = 100 * time.Nanosecond
	return sample{cpu: time.Duration(accounts.user+accounts.kernel) * tick, memoryKB: h.peakKB(), processes: int(accounts.active)}
}

// peakKB returns the peak of the program's resident memory. Committed memory would count a large
// array that is never touched, which no judge does.
func (h *helper) peakKB() int64 {
	var counters struct { // PROCESS_MEMORY_COUNTERS
		size, _        uint32
		peakWorkingSet uintptr
		_              [7]uintptr
	}
	counters.size = uint32(unsafe.Sizeof(counters))
	_, _, _ = getProcessMemoryInfo.Call(uintptr(h.process), uintptr(unsafe.Pointer(&counters)), uintptr(counters.size))
	return int64(counters.peakWorkingSet >> 10)
}

// sample takes a program for busy if its CPU time has grown, or if no processor has been
// idle, since it may then have been waiting for one.
func (h *helper) sample(*run) sample {
	s := h.usage()
	var idle, kernel, user windows.Filetime
	isKnown, _, _ := getSystemTimes.Call(
		uintptr(unsafe.Pointer(&idle)), uintptr(unsafe.Pointer(&kernel)), uintptr(unsafe.Pointer(&user)))
	s.busy = s.cpu > h.lastCPU || isKnown != 0 && idle == h.lastIdle
	h.lastCPU, h.lastIdle = s.cpu, idle
	return s
}

func (h *helper) kill(int) { _ = windows.TerminateJobObject(h.job, 1) }

func (h *helper) reap(int) { _, _ = windows.CloseHandle(h.job), windows.CloseHandle(h.process) }

// isRefuteGone reports whether the pipe of requests has been closed.
func (h *helper) isRefuteGone() bool {
	ok, _, _ := peekNamedPipe.Call(uintptr(windows.Stdin), 0, 0, 0, 0, 0)
	return ok == 0
}

var (
	kernel32             = windows.NewLazySystemDLL("kernel32.dll")
	peekNamedPipe        = kernel32.NewProc("PeekNamedPipe")
	getProcessMemoryInfo = kernel32.NewProc("K32GetProcessMemoryInfo")
	getSystemTimes       = kernel32.NewProc("GetSystemTimes")
)

// Describe says how a program ended: with which exit status, or by which exception.
func (r *Result) Describe() i18n.Message {
	const firstException = 0xC0000000
	if uint32(r.Exit) >= firstException {
		return i18n.M("exception %#x (%v)", uint32(r.Exit), windows.NTStatus(r.Exit))
	}
	return i18n.M("exit status %d", r.Exit)
}
