package run

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/run/sandbox"
)

// A host is a resident process, confined like any other, that runs the program
// once for each request. Package lang has the hosts and their protocol.
type host struct {
	*folder
	requests *bufio.Writer
	replies  *bufio.Reader
	stop     context.CancelFunc
	ended    chan struct{}
}

// runWarm repeats in a fresh process any run whose host dies or overruns.
func (w *worker) runWarm(ctx context.Context, call Call) (engine.Outcome, error) {
	warm, err := w.askHost(ctx, call)
	if err == nil {
		return warm, nil
	}
	w.closeHost()
	if ctx.Err() != nil {
		return warm, ctx.Err()
	}
	if w.limits.IsUnjudged && errors.Is(err, os.ErrDeadlineExceeded) {
		return engine.Outcome{Ending: engine.OutOfTime, CPU: w.limits.CPU, Warm: true}, nil
	}
	w.livesLeft.Add(-1)
	return w.runFresh(ctx, call, true)
}

func (w *worker) startHost() error {
	f, err := w.newFolder(lang.HostVariable)
	if err != nil {
		return err
	}
	if err := f.writeScripts(); err != nil {
		f.Close()
		return err
	}
	argv := slices.Clone(w.program.Host)
	if !w.program.IsOwnHost {
		argv = append(argv, strconv.FormatInt(w.limits.OutputBytes, 10))
	}
	request := sandbox.Request{
		Argv:     argv,
		Resident: true,
		// Two processes are the host and one run; a program that leaves more is run fresh.
		Limits: sandbox.Limits{MemoryKB: w.limits.MemoryKB, OutputBytes: w.limits.OutputBytes, Processes: 2},
	}
	ctx, stop := context.WithCancel(context.Background())
	to, from := f.Channel()
	h := &host{folder: f, requests: bufio.NewWriter(to), replies: bufio.NewReader(from), stop: stop, ended: make(chan struct{})}
	go func() {
		defer close(h.ended)
		_, _ = f.Run(ctx, request) // however it ends, the host is gone
		_ = from.Close()           // which is how a waiting run learns of it
	}()
	w.host = h
	return nil
}

func (w *worker) closeHost() {
	if h := w.host; h != nil {
		h.stop()
		<-h.ended
		h.Close()
		w.host = nil
	}
}

func (w *worker) askHost(ctx context.Context, call Call) (o engine.Outcome, err error) {
	patience := w.limits.CPU
	if !w.limits.IsUnjudged {
		patience /= 2 // so that a case that is at all slow is timed fresh
	}
	isNew := w.host == nil
	if isNew {
		if err := w.startHost(); err != nil {
			return o, err
		}
		patience += time.Second
	}
	if err := w.host.prepare(call); err != nil {
		return o, err
	}
	defer context.AfterFunc(ctx, w.host.stop)()
	started := time.Now()
	r, err := w.host.exchange(call, started.Add(patience), w.limits.OutputBytes)
	if err != nil {
		return o, err
	}
	cpu := time.Duration(r.Microseconds) * time.Microsecond
	if cpu == 0 && isNew {
		return w.runFresh(ctx, call, true) // the clock would count the start of the host too
	}
	o = engine.Outcome{Warm: true, CPU: cmp.Or(cpu, time.Since(started)), Exit: int(r.Status), MemoryKB: int64(r.PeakKB)}
	o.Output = string(w.host.output(r.stdout, w.limits.OutputBytes))
	o.Stderr = lang.RestoreFileName(string(r.stderr)+string(w.host.feedback(call)), w.program.Name)
	if o.MemoryKB > w.limits.MemoryKB {
		o.Ending = engine.OutOfMemory
	} else if r.Status != 0 {
		o.Ending = engine.Crashed
	}
	return o, nil
}

type reply struct {
	replyHeader
	stdout, stderr []byte
}

type replyHeader struct{ Status, Microseconds, PeakKB, StdoutBytes, StderrBytes uint32 }

// exchange sends one request and reads its reply.
func (h *host) exchange(call Call, deadline time.Time, outputBytes int64) (r reply, err error) {
	to, from := h.Channel()
	if err := errors.Join(to.SetDeadline(deadline), from.SetDeadline(deadline)); err != nil {
		return r, err
	}
	args := strings.Join(call.Args, " ")
	start := binary.BigEndian.AppendUint32(nil, uint32(len(args)))
	start = binary.BigEndian.AppendUint32(start, uint32(len(call.Stdin)))
	// The buffer sends a small request in one piece, and keeps the first error for Flush.
	_, _ = h.requests.Write(append(start, args...))
	_, _ = h.requests.WriteString(call.Stdin)
	if err := h.requests.Flush(); err != nil {
		return r, err
	}

	if err := binary.Read(h.replies, binary.BigEndian, &r.replyHeader); err != nil {
		return r, err
	}
	if int64(max(r.StdoutBytes, r.StderrBytes)) > outputBytes {
		return r, i18n.Errorf("too much output")
	}
	both := make([]byte, r.StdoutBytes+r.StderrBytes)
	_, err = io.ReadFull(h.replies, both)
	r.stdout, r.stderr = both[:r.StdoutBytes], both[r.StdoutBytes:]
	return r, err
}
