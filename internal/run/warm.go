package run

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/refute/refute/internal/engine"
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
func (w *worker) runWarm(ctx context.Context, input string) (engine.Outcome, error) {
	warm, err := w.askHost(ctx, input)
	if err == nil {
		return warm, nil
	}
	w.closeHost()
	if ctx.Err() != nil {
		return warm, ctx.Err()
	}
	w.livesLeft.Add(-1)
	return w.runFresh(ctx, input, true)
}

func (w *worker) startHost() error {
	f, err := w.newFolder()
	if err != nil {
		return err
	}
	if err := f.writeScripts(); err != nil {
		f.Close()
		return err
	}
	request := sandbox.Request{
		Argv:     append(slices.Clone(w.program.Host), strconv.FormatInt(w.limits.OutputBytes, 10)),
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

func (w *worker) askHost(ctx context.Context, input string) (o engine.Outcome, err error) {
	// Half the limit, so that a case that is at all slow is timed fresh.
	patience := w.limits.CPU / 2
	if w.host == nil {
		if err := w.startHost(); err != nil {
			return o, err
		}
		patience += time.Second
	}
	if err := w.host.prepare(input); err != nil {
		return o, err
	}
	defer context.AfterFunc(ctx, w.host.stop)()
	started := time.Now()
	status, printed, err := w.host.exchange(input, started.Add(patience), w.limits.OutputBytes)
	if err != nil {
		return o, err
	}
	o = engine.Outcome{Warm: true, CPU: time.Since(started)}
	o.Output = string(w.host.output(printed, w.limits.OutputBytes))
	if status != 0 {
		o.Ending = engine.Crashed
	}
	return o, nil
}

// exchange sends one request and reads its reply.
func (h *host) exchange(input string, deadline time.Time, outputBytes int64) (status uint32, printed []byte, err error) {
	to, from := h.Channel()
	if err := errors.Join(to.SetDeadline(deadline), from.SetDeadline(deadline)); err != nil {
		return 0, nil, err
	}
	request := binary.BigEndian.AppendUint32(nil, uint32(len(input)))
	if _, err := to.Write(append(request, input...)); err != nil {
		return 0, nil, err
	}
	var reply struct{ Status, Length uint32 }
	if err := binary.Read(from, binary.BigEndian, &reply); err != nil {
		return 0, nil, err
	}
	if int64(reply.Length) > outputBytes {
		return 0, nil, errors.New("too much output")
	}
	printed = make([]byte, reply.Length)
	_, err = io.ReadFull(from, printed)
	return reply.Status, printed, err
}
