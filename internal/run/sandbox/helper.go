package sandbox

import (
	"bufio"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"sync"
	"syscall"
	"time"
)

const (
	helperVariable  = "REFUTE_SANDBOX_HELPER"
	tick            = 10 * time.Millisecond // the time between samples
	keptStderrBytes = 8 << 10               // from each end of a long stderr
	maxStderrBytes  = 4 << 20               // above this, stderr is emptied while the program runs
	// One sample counts for no more time than this. A longer gap means that the helper itself was kept waiting.
	maxSampleTime = 10 * tick
	// A run that seems busy is stopped once it has got no CPU time for stuckFactor times its idle limit.
	stuckFactor = 30
)

// Any executable that links this package can be the helper, tests too.
func init() {
	if os.Getenv(helperVariable) == "" {
		return
	}
	// The thread that starts programs is confined with them. It must not be the
	// first thread, since the kernel goes by that one to decide who may signal the helper.
	go func() {
		runtime.LockOSThread()
		err := serve()
		if refuteHasGone := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF); err != nil && !refuteHasGone {
			fmt.Fprintln(os.Stderr, "refute: sandbox:", err)
			os.Exit(2)
		}
		os.Exit(0)
	}()
	select {}
}

// A helper runs programs and watches them. Their streams are files, not pipes:
// a file never fills, always ends, and can be mapped or opened as /dev/stdin.
type helper struct {
	config Config
	files  streams
	buffer [32 << 10]byte // for copying a stream
	platform

	mu      sync.Mutex
	current *run
}

// streams are those of a program.
type streams struct{ stdin, stdout, stderr *os.File }

// A run is a program that is running.
type run struct {
	dialog        *dialog // nil unless it is interactive
	pid           int
	limits        Limits
	started, last time.Time // last is the time of the last sample
	idle          time.Duration
	stuck         time.Duration // since its CPU time last grew
	cpu           time.Duration
	memoryKB      int64
	stopped       Limit
}

// A sample is the state of a program and its children at one moment.
type sample struct {
	cpu       time.Duration
	memoryKB  int64
	processes int
	busy      bool // some thread is running or waiting for a processor or a disk
	isReading bool // from a pipe
}

func serve() (err error) {
	// Ctrl-C is for refute, which then closes the pipe. A handler, unlike an
	// ignored signal, is not inherited.
	signal.Notify(make(chan os.Signal, 1), caughtSignals...)
	requests := bufio.NewReader(os.Stdin) // given a buffered reader, the decoder does not read ahead
	h, decoder, encoder := new(helper), gob.NewDecoder(requests), gob.NewEncoder(os.Stdout)
	if err := decoder.Decode(&h.config); err != nil {
		return err
	}
	for name, f := range map[string]**os.File{"stdin": &h.files.stdin, "stdout": &h.files.stdout, "stderr": &h.files.stderr} {
		if *f, err = h.newStream(name); err != nil {
			return err
		}
	}
	go h.watch()
	if err := encoder.Encode(h.confine()); err != nil {
		return err
	}
	for {
		var header requestHeader
		if err := decoder.Decode(&header); err != nil {
			return err
		}
		if header.IsInteractive {
			if err := h.serveInteractively(header.Request, decoder, encoder); err != nil {
				return err
			}
			continue
		}
		var result Result
		stdin := io.LimitReader(requests, header.StdinBytes)
		if err = h.setStdin(stdin); err == nil {
			result, err = h.run(header.Request, nil)
		}
		_, _ = io.Copy(io.Discard, stdin) // after an error, the rest would be taken for the next request
		if encoder.Encode(replyOf(result, err)) != nil {
			return io.EOF // refute has gone
		}
	}
}

func replyOf(result Result, err error) reply {
	answer := reply{Result: result}
	if err != nil {
		answer.Err = err.Error()
		answer.Errno, _ = errors.AsType[syscall.Errno](err)
	}
	return answer
}

// run runs a program on the helper's files, or interactively if d is not nil.
func (h *helper) run(r Request, d *dialog) (result Result, err error) {
	if err := errors.Join(truncate(h.files.stdout, 0), truncate(h.files.stderr, 0)); err != nil {
		return result, err
	}
	given := h.files
	if d != nil {
		given = d.program
	}
	pid, err := h.start(r, given)
	if d != nil {
		d.started()
	}
	if err != nil {
		d.waitForOutput()
		return result, err
	}
	now := time.Now()
	current := &run{dialog: d, pid: pid, limits: r.Limits, started: now, last: now}
	h.setCurrent(current)
	result, err = h.wait(pid)
	h.setCurrent(nil)
	h.reap(pid)
	d.waitForOutput()
	if !r.UsesChannel {
		h.clearSharedMemory()
	}

	result.CPU = max(result.CPU, current.cpu)
	result.MemoryKB = max(result.MemoryKB, current.memoryKB)
	result.Stopped = current.stopped
	printed := size(h.files.stdout)
	if r.Limits.isTooMuchOutput(printed) {
		result.Stopped, printed = OutputLimit, r.Limits.OutputBytes
	}
	result.Stdout = readAt(h.files.stdout, 0, printed)
	if n := size(h.files.stderr); n <= 2*keptStderrBytes || r.KeepsStderr {
		result.Stderr = readAt(h.files.stderr, 0, n)
	} else {
		start, end := readAt(h.files.stderr, 0, keptStderrBytes), readAt(h.files.stderr, n-keptStderrBytes, keptStderrBytes)
		result.Stderr = fmt.Appendf(nil, "%s\n...\n%s", start, end)
	}
	return result, err
}

func (l Limits) isTooMuchOutput(printed int64) bool {
	return l.OutputBytes > 0 && printed > l.OutputBytes
}

func (h *helper) setCurrent(r *run) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.current = r
}

// watch kills the current program when it passes a limit, or when refute has
// gone. It skips a program that is younger than half a tick, so most short runs are never sampled.
func (h *helper) watch() {
	for range time.Tick(tick) {
		h.mu.Lock()
		if r := h.current; r != nil && time.Since(r.started) > tick/2 {
			if r.stopped == NoLimit {
				r.stopped = h.examine(r)
			}
			if r.stopped != NoLimit || h.isOrphaned(r) {
				h.kill(r.pid)
			}
		}
		h.mu.Unlock()
	}
}

// examine takes a sample of a run, and returns the limit that it has passed, if any.
func (h *helper) examine(r *run) Limit {
	if size(h.files.stderr) > maxStderrBytes {
		_ = truncate(h.files.stderr, 0) // if this fails, the limit on file size still bounds it
	}
	s := h.sample(r)
	passed := r.add(s, time.Now())
	if d := r.dialog; d != nil && d.mustStop.Load() {
		return IdleLimit
	} else if d != nil {
		d.noteSample(s, passed)
	}
	return r.passedLimit(s.processes, size(h.files.stdout))
}

// isOrphaned reports whether refute has gone.
func (h *helper) isOrphaned(r *run) bool {
	if r.dialog != nil {
		return r.dialog.isOrphaned.Load()
	}
	return h.isRefuteGone()
}

// add takes in a sample, and returns the time that it counts for.
func (r *run) add(s sample, now time.Time) (passed time.Duration) {
	passed = min(now.Sub(r.last), maxSampleTime)
	if !s.busy {
		r.idle += passed
	}
	r.stuck += passed
	if s.cpu > r.cpu {
		r.stuck = 0
	}
	r.last, r.cpu, r.memoryKB = now, max(r.cpu, s.cpu), max(r.memoryKB, s.memoryKB)
	return passed
}

func (r *run) passedLimit(processes int, printed int64) Limit {
	switch l := r.limits; {
	case processes > l.Processes:
		return ProcessLimit
	case l.isTooMuchOutput(printed):
		return OutputLimit
	case l.MemoryKB > 0 && r.memoryKB > l.MemoryKB:
		return MemoryLimit
	case l.CPU > 0 && r.cpu > l.CPU:
		return CPULimit
	case l.Idle > 0 && (r.idle > l.Idle || r.stuck > stuckFactor*l.Idle):
		return IdleLimit
	}
	return NoLimit
}

// setStdin truncates the file after writing, not before, so that its first page is reused from run to run.
func (h *helper) setStdin(text io.Reader) error {
	length, err := io.CopyBuffer(io.NewOffsetWriter(h.files.stdin, 0), text, h.buffer[:])
	return errors.Join(err, truncate(h.files.stdin, length))
}

// truncate sets a file's length, and seeks to its start.
func truncate(f *os.File, length int64) error {
	_, err := f.Seek(0, io.SeekStart)
	return errors.Join(err, f.Truncate(length))
}

func size(f *os.File) int64 {
	info, err := f.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}

func readAt(f *os.File, offset, count int64) []byte {
	data := make([]byte, count)
	n, _ := f.ReadAt(data, offset) // what could be read is the output
	return data[:n]
}
