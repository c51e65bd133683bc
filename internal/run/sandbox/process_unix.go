//go:build unix

package sandbox

import (
	"cmp"
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// HasChannel reports whether [Request.UsesChannel] works here.
const HasChannel = true

// The descriptors of [Box.Channel], in the helper and in a program that uses it.
const channelIn, channelOut = 3, 4

var (
	keptVariables = []string{"PATH"}
	caughtSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE}
)

func (h *helper) forkExec(r Request, s streams, traced bool) (int, error) {
	files := []uintptr{s.stdin.Fd(), s.stdout.Fd(), s.stderr.Fd()}
	if r.UsesChannel {
		files = append(files, channelIn, channelOut)
	}
	return syscall.ForkExec(r.Argv[0], r.Argv, &syscall.ProcAttr{
		Dir:   cmp.Or(r.Dir, h.config.Scratch),
		Env:   h.config.Env,
		Files: files,
		Sys:   &syscall.SysProcAttr{Setpgid: true, Ptrace: traced},
	})
}

func wait4(pid, options int) (status syscall.WaitStatus, usage syscall.Rusage, err error) {
	for {
		if _, err = syscall.Wait4(pid, &status, options, &usage); !errors.Is(err, syscall.EINTR) {
			return status, usage, err
		}
	}
}

func resultOf(status syscall.WaitStatus, usage syscall.Rusage) Result {
	r := Result{
		CPU:      time.Duration(usage.Utime.Nano() + usage.Stime.Nano()),
		MemoryKB: int64(usage.Maxrss), //nolint:unconvert // 32 bits on some systems
	}
	if runtime.GOOS == "darwin" {
		r.MemoryKB >>= 10 // there it is in bytes
	}
	if status.Signaled() {
		r.Signal = int(status.Signal())
	} else {
		r.Exit = status.ExitStatus()
	}
	return r
}

// isRefuteGone reports whether the pipe of requests has been closed.
func (h *helper) isRefuteGone() bool {
	fds := []unix.PollFd{{Fd: int32(unix.Stdin), Events: unix.POLLIN}}
	n, _ := unix.Poll(fds, 0)
	return n > 0 // nothing is sent during a run, so any event is the end
}

// appending makes writes to stderr go to the end, so that the file can be emptied under a
// running program. It leaves the other streams as they are.
func appending(f *os.File) (*os.File, error) {
	if f.Name() != "stderr" {
		return f, nil
	}
	_, err := unix.FcntlInt(f.Fd(), unix.F_SETFL, unix.O_APPEND)
	return f, err
}
