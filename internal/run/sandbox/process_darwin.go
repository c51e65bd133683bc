package sandbox

import (
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const utf8Locale = "en_US.UTF-8"

type platform struct {
	sampled time.Time
	last    sample
	lastPID int
}

func executable() (string, error) { return os.Executable() }

func helperAttributes(bool) *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

func (*helper) clearSharedMemory() {}

func (*helper) newStream(name string) (*os.File, error) {
	f, err := os.Create(name)
	if err != nil {
		return nil, err
	}
	return appending(f)
}

func (h *helper) confine() Capabilities {
	h.setLimits()
	return Capabilities{Memory: true}
}

func (h *helper) start(r Request, s streams) (int, error) { return h.forkExec(r, s, false) }

func (h *helper) wait(pid int) (Result, error) {
	status, usage, err := wait4(pid, 0)
	return resultOf(status, usage), err
}

// sample asks ps about the program's process group, ten times a second at most.
func (h *helper) sample(r *run) sample {
	pid := r.pid
	if h.lastPID != pid {
		h.lastPID, h.sampled, h.last = pid, time.Now(), sample{busy: true}
	}
	if time.Since(h.sampled) < 100*time.Millisecond {
		return h.last
	}
	out, _ := exec.Command("/bin/ps", "-o", "state=,rss=,time=", "-g", strconv.Itoa(pid)).Output() // it fails if none is left
	h.sampled, h.last = time.Now(), sample{}
	for line := range strings.Lines(string(out)) {
		columns := strings.Fields(line)
		if len(columns) != 3 {
			continue
		}
		state, resident, minutesAndSeconds := columns[0], columns[1], columns[2]
		kb, _ := strconv.ParseInt(resident, 10, 64)
		cpu, _ := time.ParseDuration(strings.Replace(minutesAndSeconds, ":", "m", 1) + "s")
		const running, waitingForDisk = 'R', 'U'
		h.last.cpu += cpu
		h.last.memoryKB += kb
		h.last.processes++
		h.last.busy = h.last.busy || state[0] == running || state[0] == waitingForDisk
	}
	return h.last
}

func (h *helper) kill(pid int) { _ = syscall.Kill(-pid, syscall.SIGKILL) }

func (h *helper) reap(pid int) { h.kill(pid) }
