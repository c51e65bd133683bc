// Package sandbox runs other people's programs under limits, and leaves nothing
// of them behind.
//
// A [Box] is a scratch folder and a helper process, which is this executable
// started again. The helper confines itself once, and then starts one program
// after another. They inherit its confinement, so a run costs little more than a
// bare fork and exec. When the pipe of requests closes, for whatever reason, the
// helper kills what is left and exits.
package sandbox

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/refute/refute/internal/i18n"
)

// Limits bound one run. A zero time, memory or output is no limit.
type Limits struct {
	CPU time.Duration
	// Idle is how long the program may spend neither running nor waiting for a
	// processor. Unlike plain wall time, it does not grow on a busy machine.
	Idle        time.Duration
	MemoryKB    int64
	OutputBytes int64
	Processes   int
}

// A Request is one run. Argv[0] is a path.
type Request struct {
	Argv   []string
	Stdin  string
	Limits Limits
	// Dir, if not "", is where it starts in place of the scratch folder.
	Dir string
	// Measure asks for the program's exact peak memory. Without it, a peak below
	// the helper's own few megabytes may be reported as the helper's.
	Measure bool
	// KeepsStderr asks for all of stderr, up to some megabytes.
	KeepsStderr bool
	// UsesChannel gives the program [Box.Channel] as descriptors 3 and 4, so that it can serve requests.
	UsesChannel bool
	// Orders and Events, unless they are nil, make the run interactive: its stdin and stdout stay
	// open, and Stdin is not used. Events must be received until the run returns.
	Orders <-chan Order
	Events chan<- Event
}

// A requestHeader is a request as the helper gets it. The bytes of stdin follow it unencoded,
// since the encoder would make copies of a large input, and keep them.
type requestHeader struct {
	Request
	StdinBytes    int64
	IsInteractive bool
}

// A Limit is why a program was stopped.
type Limit int

// The limits.
const (
	NoLimit Limit = iota
	CPULimit
	IdleLimit
	MemoryLimit
	OutputLimit
	ProcessLimit
)

// A Result is how a run went.
type Result struct {
	Stdout   []byte
	Stderr   []byte // its start and its end, if it is long
	Exit     int
	Signal   int // 0 unless a signal ended the program
	CPU      time.Duration
	MemoryKB int64
	Stopped  Limit
}

// A reply is the helper's answer to a request.
type reply struct {
	Result
	// Event, if not nil, is all that the reply holds, and more replies follow.
	Event *Event
	// Err, if not "", says why the program could not be started. An error cannot be encoded, so it
	// travels as its text and, if the system reported it, its number.
	Err   string
	Errno syscall.Errno
}

// err makes an error of Err again, whose cause can be translated.
func (r reply) err() error {
	if place, endsInCause := strings.CutSuffix(r.Err, r.Errno.Error()); endsInCause {
		return i18n.Errorf("%s%w", place, r.Errno)
	}
	return i18n.Errorf("%s", r.Err)
}

// Capabilities are what a box enforces on this machine.
type Capabilities struct {
	Writes    bool // a program can write only in its scratch folder
	Network   bool // it cannot use the network
	Processes bool // no child outlives it, even one that leaves its process group
	Memory    bool // its memory is watched while it runs
}

// A Config holds for all runs in a box.
type Config struct {
	Env      []string // added to the clean environment
	Writable []string // folders besides the scratch folder
	StackKB  int64    // the stack that programs should get
	FileKB   int64    // the largest file that may be written
	Scratch  string   // set by New, for the helper
	// WithoutMemfd is set by tests, to simulate a kernel that lacks memfd_create.
	WithoutMemfd bool
}

// A Box runs one program at a time.
type Box struct {
	// Dir is the scratch folder, where programs start.
	Dir          string
	Capabilities Capabilities

	root            string
	stackKB, fileKB int64 // as they were asked for
	scratch         *os.File
	helper          *exec.Cmd
	requests        io.WriteCloser
	encoder         *gob.Encoder
	decoder         *gob.Decoder
	channel         struct{ to, from *os.File }
	closed          sync.Once
}

// tryNamespaces is cleared by tests, to simulate a machine that allows none.
var tryNamespaces = true

// New starts a box. It must be closed.
func New(config Config) (*Box, error) {
	root, err := os.MkdirTemp("", "refute-")
	if err != nil {
		return nil, err
	}
	if absolute, err := filepath.Abs(root); err == nil {
		root = absolute
	}
	b := &Box{root: root, Dir: filepath.Join(root, "scratch"), stackKB: config.StackKB, fileKB: config.FileKB}
	config.Scratch, config.Env = b.Dir, append(cleanEnv(b.Dir), config.Env...)
	if err = os.Mkdir(b.Dir, 0o700); err == nil {
		b.scratch, err = os.Open(b.Dir)
	}
	if err == nil {
		if err = b.startHelper(config, tryNamespaces); err != nil {
			err = b.startHelper(config, false) // many machines allow no namespaces
		}
	}
	if err != nil {
		_ = b.scratch.Close()
		return nil, errors.Join(i18n.Errorf("cannot start the sandbox: %w", err), RemoveAll(root))
	}
	return b, nil
}

func cleanEnv(scratch string) []string {
	env := []string{"HOME=" + scratch, "TMPDIR=" + scratch, "LANG=" + utf8Locale, "LC_ALL=" + utf8Locale, "PYTHONUTF8=1"}
	for _, name := range keptVariables {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

func (b *Box) startHelper(config Config, isolated bool) (err error) {
	self, err := executable()
	if err != nil {
		return err
	}
	cmd := exec.Command(self)
	cmd.Env, cmd.Dir, cmd.Stderr = append(slices.Clone(config.Env), helperVariable+"=1", "GOGC=20"), b.root, os.Stderr
	cmd.SysProcAttr = helperAttributes(isolated)
	if b.requests, err = cmd.StdinPipe(); err != nil {
		return err
	}
	results, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if cmd.ExtraFiles, err = b.openChannel(); err != nil {
		return err
	}
	err = cmd.Start()
	for _, f := range cmd.ExtraFiles {
		_ = f.Close()
	}
	if err == nil {
		b.helper, b.encoder, b.decoder = cmd, gob.NewEncoder(b.requests), gob.NewDecoder(results)
		if err = b.encoder.Encode(config); err == nil {
			err = b.decoder.Decode(&b.Capabilities)
		}
	}
	if err != nil {
		b.stopHelper()
	}
	return err
}

// openChannel makes the pipes of [Box.Channel], and returns the program's ends of them.
func (b *Box) openChannel() ([]*os.File, error) {
	if !HasChannel {
		return nil, nil
	}
	in, to, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	from, out, err := os.Pipe()
	b.channel.to, b.channel.from = to, from
	return []*os.File{in, out}, err
}

// Channel returns the pipes to and from a program that is run with [Request.UsesChannel].
func (b *Box) Channel() (to, from *os.File) { return b.channel.to, b.channel.from }

// Run runs a program. An error is the box's fault or an interruption, and never
// the program's; after one the box can only be closed.
func (b *Box) Run(ctx context.Context, r Request) (Result, error) {
	stop := context.AfterFunc(ctx, func() { _ = b.requests.Close() })
	var answer reply
	stdin := r.Stdin
	r.Stdin = ""
	err := b.encoder.Encode(requestHeader{Request: r, StdinBytes: int64(len(stdin)), IsInteractive: r.Orders != nil})
	if err == nil {
		_, err = io.WriteString(b.requests, stdin)
	}
	if err == nil && r.Orders != nil {
		answer, err = b.relay(r)
	} else if err == nil {
		err = b.decoder.Decode(&answer)
	}
	switch {
	case !stop():
		return Result{}, ctx.Err()
	case err != nil:
		return Result{}, i18n.Errorf("the sandbox stopped: %w", err)
	case answer.Err != "":
		return Result{}, i18n.Errorf("cannot start %s: %w", r.Argv[0], answer.err())
	}
	return answer.Result, nil
}

// Sweep removes everything from the scratch folder but the entries to keep.
func (b *Box) Sweep(keep func(os.DirEntry) bool) error {
	_, err := b.scratch.Seek(0, io.SeekStart)
	if err = errors.Join(err, os.Chmod(b.Dir, 0o700)); err != nil {
		return err
	}
	entries, err := b.scratch.ReadDir(0)
	for _, entry := range entries {
		if !keep(entry) {
			err = errors.Join(err, RemoveAll(filepath.Join(b.Dir, entry.Name())))
		}
	}
	return err
}

func (b *Box) stopHelper() {
	_ = b.requests.Close()
	if b.helper != nil {
		_ = b.helper.Wait() // its status says nothing about any program
	}
	b.helper = nil
	_ = b.channel.to.Close()
	_ = b.channel.from.Close()
}

// Close ends whatever runs in the box and removes its folder.
func (b *Box) Close() {
	b.closed.Do(func() {
		b.stopHelper()
		_ = b.scratch.Close()
		_ = RemoveAll(b.root) // a folder left in the temporary directory harms no verdict
	})
}

// RemoveAll is os.RemoveAll, also for folders whose permissions a program took away.
func RemoveAll(path string) error {
	if os.RemoveAll(path) == nil {
		return nil
	}
	_ = filepath.WalkDir(path, func(path string, entry os.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // the second attempt reports what remains
		}
		return nil
	})
	return os.RemoveAll(path)
}
