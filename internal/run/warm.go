package run

import (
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
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/run/sandbox"
)

// A host is a resident process, confined like any other, that runs the program
// once for each request. Package lang has the hosts and their protocol.
type host struct {
	*folder
	stop  context.CancelFunc
	ended chan struct{}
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
	if w.limits.IsLoose && errors.Is(err, os.ErrDeadlineExceeded) {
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
	h := &host{folder: f, stop: stop, ended: make(chan struct{})}
	go func() {
		defer close(h.ended)
		_, _ = f.Run(ctx, request) // however it ends, the host is gone
		_, from := f.Channel()
		_ = from.Close() // which is how a waiting run learns of it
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
	if !w.limits.IsLoose {
		patience /= 2 // so that a case that is at all slow is timed fresh
	}
	if w.host == nil {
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
	o = engine.Outcome{Warm: true, CPU: time.Since(started), Exit: r.status}
	o.Output = string(w.host.output(r.stdout, w.limits.OutputBytes))
	o.Stderr = string(r.stderr) + string(w.host.feedback(call))
	if r.status != 0 {
		o.Ending = engine.Crashed
	}
	return o, nil
}

type reply struct {
	status         int
	stdout, stderr []byte
}

// exchange sends one request and reads its reply.
func (h *host) exchange(call Call, deadline time.Time, outputBytes int64) (r reply, err error) {
	to, from := h.Channel()
	if err := errors.Join(to.SetDeadline(deadline), from.SetDeadline(deadline)); err != nil {
		return r, err
	}
	args := strings.Join(call.Args, " ")
	request := binary.BigEndian.AppendUint32(nil, uint32(len(args)))
	request = binary.BigEndian.AppendUint32(request, uint32(len(call.Stdin)))
	request = append(append(request, args...), call.Stdin...)
	if _, err := to.Write(request); err != nil {
		return r, err
	}

	var header struct{ Status, Stdout, Stderr uint32 }
	if err := binary.Read(from, binary.BigEndian, &header); err != nil {
		return r, err
	}
	if int64(max(header.Stdout, header.Stderr)) > outputBytes {
		return r, errors.New("too much output")
	}
	both := make([]byte, header.Stdout+header.Stderr)
	_, err = io.ReadFull(from, both)
	return reply{status: int(header.Status), stdout: both[:header.Stdout], stderr: both[header.Stdout:]}, err
}
