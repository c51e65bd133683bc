package judge

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"time"

	"github.com/refute/refute/internal/sandbox"
)

// A host is a resident process, confined like any other, that runs the program
// once for each request. Package lang has the hosts and their protocol.
type host struct {
	*folder
	stop  context.CancelFunc
	ended chan struct{}
}

// crossCheckEvery is how often a warm run is compared with a fresh one.
const crossCheckEvery = 512

// runWarm repeats in a fresh process any run whose host dies or overruns, and
// gives up on warm runs if the two ever disagree.
func (w *worker) runWarm(ctx context.Context, input, expected string) (Outcome, error) {
	warm, err := w.askHost(ctx, input, expected)
	if err == nil && w.warmRuns.Add(1)%crossCheckEvery != 1 {
		return warm, nil
	}
	if err != nil {
		w.closeHost()
		if ctx.Err() != nil {
			return warm, ctx.Err()
		}
		w.warmLives.Add(-1)
	}
	fresh, freshErr := w.runFresh(ctx, input, expected, true)
	if err == nil && freshErr == nil && !fresh.Agrees(warm) {
		w.GoFresh()
	}
	return fresh, freshErr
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
	ctx, stop := context.WithCancel(context.Background())
	h := &host{f, stop, make(chan struct{})}
	go func() {
		defer close(h.ended)
		// Two processes are the host and one run; a program that leaves more is run fresh.
		_, _ = f.Run(ctx, sandbox.Request{Argv: w.program.Host, Resident: true, Limits: sandbox.Limits{MemoryKB: w.limits.MemoryKB, Processes: 2}})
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

func (w *worker) askHost(ctx context.Context, input, expected string) (o Outcome, err error) {
	// Half the limit, so that a case that is at all slow is timed fresh.
	patience := w.limits.CPU / 2
	if w.host == nil {
		if err := w.startHost(); err != nil {
			return o, err
		}
		patience += time.Second
	}
	err = w.host.prepare(input)
	defer context.AfterFunc(ctx, w.host.stop)()
	to, from := w.host.Channel()
	started := time.Now()
	if err = errors.Join(err, to.SetDeadline(started.Add(patience)), from.SetDeadline(started.Add(patience))); err != nil {
		return o, err
	}
	if _, err = to.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(input))), input...)); err != nil {
		return o, err
	}
	var reply struct{ Status, Length uint32 }
	if err = binary.Read(from, binary.BigEndian, &reply); err != nil {
		return o, err
	}
	if reply.Length > sandbox.OutputLimit {
		return o, errors.New("too much output")
	}
	printed := make([]byte, reply.Length)
	if _, err = io.ReadFull(from, printed); err != nil {
		return o, err
	}
	o = Outcome{Verdict: RE, Output: string(w.host.output(printed)), CPU: time.Since(started)}
	if reply.Status == 0 {
		o.Verdict = compare(o.Output, expected)
	}
	return o, nil
}
