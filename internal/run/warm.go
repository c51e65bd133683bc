package run

import (
	"bufio"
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

// A server is a long-lived process that runs the program once for each request. It is confined like
// any run. The servers and their protocol are in lang/assets.
type server struct {
	*folder
	requests *bufio.Writer
	replies  *bufio.Reader
	stop     context.CancelFunc
	ended    chan struct{}
}

// runWarm runs the program in the server. If that dies or takes long, it repeats the run in a fresh
// process. Only there can a slow program be told from a busy machine.
func (w *worker) runWarm(ctx context.Context, call Call) (engine.Outcome, error) {
	warm, err := w.askServer(ctx, call)
	if err == nil {
		return warm, nil
	}
	w.closeServer()
	if ctx.Err() != nil {
		return warm, ctx.Err()
	}
	// A reference may be slow on many cases, and its server is still of use for the others.
	if isExpected := w.limits.IsUnjudged && errors.Is(err, os.ErrDeadlineExceeded); !isExpected {
		w.serverDeaths.Add(1)
	}
	return w.runFresh(ctx, call, true)
}

func (w *worker) startServer() error {
	f, err := w.newFolder(lang.ServerVariable)
	if err != nil {
		return err
	}
	if err := f.writeScripts(); err != nil {
		f.Close()
		return err
	}
	argv := slices.Clone(w.program.Server)
	if !w.program.HasLinkedServer {
		argv = append(argv, strconv.FormatInt(w.limits.OutputBytes, 10))
	}
	request := sandbox.Request{
		Argv:        argv,
		UsesChannel: true,
		// Two processes allow for the server and one run. A program that starts more is run fresh.
		Limits: sandbox.Limits{MemoryKB: w.limits.MemoryKB, OutputBytes: w.limits.OutputBytes, Processes: 2},
	}
	ctx, stop := context.WithCancel(context.Background())
	to, from := f.Channel()
	s := &server{folder: f, stop: stop, ended: make(chan struct{})}
	s.requests, s.replies = bufio.NewWriter(to), bufio.NewReader(from)
	go func() {
		defer close(s.ended)
		_, _ = f.Run(ctx, request) // how the server ended does not matter
		_ = from.Close()           // this wakes a run that waits for a reply
	}()
	w.server = s
	return nil
}

func (w *worker) closeServer() {
	if s := w.server; s != nil {
		s.stop()
		<-s.ended
		s.Close()
		w.server = nil
	}
}

func (w *worker) askServer(ctx context.Context, call Call) (o engine.Outcome, err error) {
	timeout := call.CPU / 2 // so that a case that is at all slow is timed fresh
	if w.server == nil {
		if err := w.startServer(); err != nil {
			return o, err
		}
		timeout += time.Second // for the server to start
	}
	if err := w.server.prepare(call); err != nil {
		return o, err
	}
	defer context.AfterFunc(ctx, w.server.stop)()
	r, err := w.server.exchange(call, time.Now().Add(timeout), w.limits.OutputBytes)
	if err != nil {
		return o, err
	}
	cpu := time.Duration(r.Microseconds) * time.Microsecond
	o = engine.Outcome{Warm: true, CPU: cpu, Exit: int(r.Status), MemoryKB: int64(r.PeakKB)}
	o.Output = string(w.server.output(r.stdout, w.limits.OutputBytes))
	o.Stderr = lang.RestoreFileName(string(r.stderr), w.program.Name)
	o.Files = w.server.results(call)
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
func (s *server) exchange(call Call, deadline time.Time, outputBytes int64) (r reply, err error) {
	to, from := s.Channel()
	if err := errors.Join(to.SetDeadline(deadline), from.SetDeadline(deadline)); err != nil {
		return r, err
	}
	args := strings.Join(call.Args, " ")
	header := binary.BigEndian.AppendUint32(nil, uint32(len(args)))
	header = binary.BigEndian.AppendUint32(header, uint32(len(call.Stdin)))
	// The buffer sends a small request in one piece, and keeps the first error for Flush.
	_, _ = s.requests.Write(append(header, args...))
	_, _ = s.requests.WriteString(call.Stdin)
	if err := s.requests.Flush(); err != nil {
		return r, err
	}

	if err := binary.Read(s.replies, binary.BigEndian, &r.replyHeader); err != nil {
		return r, err
	}
	if int64(max(r.StdoutBytes, r.StderrBytes)) > outputBytes {
		return r, i18n.Errorf("too much output")
	}
	both := make([]byte, r.StdoutBytes+r.StderrBytes)
	_, err = io.ReadFull(s.replies, both)
	r.stdout, r.stderr = both[:r.StdoutBytes], both[r.StdoutBytes:]
	return r, err
}
