package lang

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/sandbox"
)

// A serverUse says how a compiler that keeps running does a step. It is for temporary builds only,
// since the server does not pass on why a source does not compile. RefuteCompiler.java has the protocol.
type serverUse struct {
	argv []string
	// skipped is how many of the step's first arguments only start the compiler.
	skipped int
}

// A compileServer is such a compiler, which does one step at a time. It starts when it is first needed.
type compileServer struct {
	mu    sync.Mutex
	argv  []string
	box   *sandbox.Box // nil unless it is running
	stop  context.CancelFunc
	ended chan struct{}
}

// run returns a [*stepError] if the source does not compile. After any other error, a new process may still do the step.
func (c *compileServer) run(j *job, s step, into string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := j.ctx.Err(); err != nil {
		return err
	}
	if c.box == nil || !slices.Equal(c.argv, s.server.argv) {
		if err := c.start(s, j.Language.compilerLimits()); err != nil {
			return err
		}
	}
	j.cache.compilerRuns.Add(1)
	defer context.AfterFunc(j.ctx, c.stop)()
	hasCompiled, err := c.ask(s, time.Now().Add(j.Language.compilerLimits().CPU))
	switch {
	case err != nil:
		c.end()
		return cmp.Or(j.ctx.Err(), err)
	case !hasCompiled:
		return &stepError{reason: i18n.M("compile error")}
	}
	return os.CopyFS(into, os.DirFS(filepath.Join(c.box.Dir, "out")))
}

func (c *compileServer) start(s step, limits sandbox.Limits) error {
	c.end()
	box, err := s.newBox()
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan struct{})
	c.argv, c.box, c.stop, c.ended = s.server.argv, box, stop, ended
	limits.CPU, limits.Idle = 0, 0 // each step has a deadline
	go func() {
		defer close(ended)
		_, _ = box.Run(ctx, sandbox.Request{Argv: s.server.argv, UsesChannel: true, Limits: limits}) // how it ended does not matter
		_, from := box.Channel()
		_ = from.Close() // this wakes a step that waits for a reply
	}()
	return nil
}

func (c *compileServer) ask(s step, deadline time.Time) (hasCompiled bool, err error) {
	to, from := c.box.Channel()
	keepsNothing := func(os.DirEntry) bool { return false }
	if err := errors.Join(c.box.Sweep(keepsNothing), s.writeFiles(c.box.Dir), from.SetDeadline(deadline)); err != nil {
		return false, err
	}
	if _, err := io.WriteString(to, strings.Join(s.argv[s.server.skipped:], "\n")+"\n\n"); err != nil {
		return false, err
	}
	var reply [1]byte
	_, err = io.ReadFull(from, reply[:])
	return reply[0] == 0, err
}

// end is called with the lock held, or when no step can be under way.
func (c *compileServer) end() {
	if c.box != nil {
		c.stop()
		<-c.ended
		c.box.Close()
		c.box = nil
	}
}
