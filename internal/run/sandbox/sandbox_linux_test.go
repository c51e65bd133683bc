package sandbox

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/testenv"
)

// limitsFor has a limit on time only for the misdeed that is to pass it, so that no result depends on
// the speed of the machine.
func limitsFor(misdeed string) Limits {
	limits := Limits{MemoryKB: 200 << 10, OutputBytes: 1 << 20, Processes: 64}
	switch misdeed {
	case "spin":
		limits.CPU = 100 * time.Millisecond
	case "sleep":
		limits.Idle = 300 * time.Millisecond
	}
	return limits
}

// running lists the processes of a program.
func running(program string) (pids []int) {
	for _, pid := range numberedEntries("/proc") {
		if argv, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)); strings.HasPrefix(string(argv), program+"\x00") {
			pids = append(pids, pid)
		}
	}
	return pids
}

// A subject is a box, and the build of testdata/misbehave.cpp to run in it.
type subject struct {
	*Box
	program string
}

func (s subject) do(t *testing.T, args ...string) Result {
	t.Helper()
	argv := append([]string{s.program}, args...)
	r, err := s.Run(t.Context(), Request{Argv: argv, Stdin: "input", Limits: limitsFor(args[0]), Measure: true})
	if left := running(s.program); err != nil || len(left) > 0 {
		t.Fatalf("%v: error %v, processes left %v", args, err, left)
	}
	return r
}

// printsOutside runs the program without the box.
func (s subject) printsOutside(args ...string) string {
	return string(testenv.Must(exec.Command(s.program, args...).Output()))
}

func (s subject) prints(t *testing.T, args ...string) string {
	t.Helper()
	return string(s.do(t, args...).Stdout)
}

func (s subject) hasNamespaces() bool { return s.helper.SysProcAttr.Cloneflags != 0 }

func TestBox(t *testing.T) {
	program := testenv.Compile(t, "testdata/misbehave.cpp")
	t.Setenv("A_SECRET", "1")
	defer func() { tryNamespaces = true }()
	for _, tryNamespaces = range []bool{true, false} {
		t.Run(fmt.Sprint("namespaces=", tryNamespaces), func(t *testing.T) {
			s := subject{testenv.Must(New(Config{StackKB: 200 << 10, FileKB: 64 << 10})), program}
			defer s.Close()
			t.Run("limits", s.testLimits)
			t.Run("right programs", s.testRightPrograms)
			t.Run("writes", s.testWrites)
			t.Run("network", s.testNetwork)
			t.Run("local sockets", s.testLocalSockets)
			t.Run("shared memory", s.testSharedMemory)
			t.Run("interruption", s.testInterruption)
		})
	}
}

func (s subject) testLimits(t *testing.T) {
	for what, want := range map[string]Limit{
		"spin": CPULimit, "sleep": IdleLimit, "flood": OutputLimit, "hog": MemoryLimit, "fork": ProcessLimit, "detach": NoLimit,
	} {
		if r := s.do(t, what); r.Stopped != want {
			t.Errorf("%s was stopped by limit %d, want %d", what, r.Stopped, want)
		}
	}
	if r := s.do(t, "crash"); r.Signal != int(syscall.SIGSEGV) || r.Describe().String() != "SIGSEGV (segmentation fault)" {
		t.Errorf("a crash ended with %s", r.Describe())
	} else if got := i18n.Korean.Say(r.Describe()); got != "SIGSEGV (잘못된 메모리 접근)" {
		t.Errorf("in Korean it ended with %s", got)
	}
}

func (s subject) testRightPrograms(t *testing.T) {
	for args, want := range map[string]string{
		"cat": "input", "map": "input\n", "dive": "100000", "noise": "",
		"env A_SECRET": "unset", "env PATH": "set", "env " + helperVariable: "unset",
	} {
		r := s.do(t, strings.Fields(args)...)
		if string(r.Stdout) != want || r.Stopped != NoLimit || r.Exit != 0 || r.Signal != 0 {
			t.Errorf("%s: printed %q, limit %d, %s", args, r.Stdout, r.Stopped, r.Describe())
		}
	}
	// The memory of this process must not count as the program's.
	ballast := []byte(strings.Repeat("x", 100<<20))
	if r := s.do(t, "cat"); r.MemoryKB == 0 || r.MemoryKB > 6<<10 {
		t.Errorf("a small program's peak is %d KB", r.MemoryKB)
	}
	runtime.KeepAlive(ballast)
}

func (s subject) testWrites(t *testing.T) {
	if got := s.prints(t, "write", "mine"); got != "done" {
		t.Errorf("a write in the scratch folder was %s", got)
	}
	if err := s.Sweep(func(os.DirEntry) bool { return false }); err != nil || len(testenv.Must(os.ReadDir(s.Dir))) > 0 {
		t.Errorf("the sweep left something (%v)", err)
	}
	if !s.Capabilities.Writes {
		t.Skip("this kernel cannot confine writes")
	}
	for _, path := range []string{filepath.Join(t.TempDir(), "outside"), "../beside"} {
		if got := s.prints(t, "write", path); got != "refused" {
			t.Errorf("a write to %s was %s", path, got)
		}
	}
	if s.hasNamespaces() && s.prints(t, "chmod", t.TempDir()) != "refused" {
		t.Error("chmod outside the scratch folder was done")
	}
}

func (s subject) testNetwork(t *testing.T) {
	if !s.Capabilities.Network {
		t.Skip("this kernel cannot shut out the network")
	}
	listener := testenv.Must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	free, boxed := s.printsOutside("connect", port), s.prints(t, "connect", port)
	if free != "done" || boxed != "refused" {
		t.Errorf("connecting was %s outside the box and %s inside", free, boxed)
	}
}

func (s subject) testLocalSockets(t *testing.T) {
	if !s.Capabilities.Network {
		t.Skip("this kernel cannot shut out the network")
	}
	dir := testenv.Must(os.MkdirTemp("", "socket")) // the path must be short
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "s")
	server := testenv.Must(net.ListenPacket("unixgram", path))
	defer func() { _ = server.Close() }()
	free, boxed := s.printsOutside("datagram", path), s.prints(t, "datagram", path)
	if free != "done" || boxed != "refused" {
		t.Errorf("sending was %s outside the box and %s inside", free, boxed)
	}
	if got := s.prints(t, "pair"); got != "done" {
		t.Errorf("a pair of stream sockets was %s", got)
	}
}

func (s subject) testSharedMemory(t *testing.T) {
	path := fmt.Sprint(sharedMemory, "/refute-test-", os.Getpid())
	defer os.RemoveAll(path)
	if got := s.prints(t, "write", path); got != "done" {
		t.Errorf("a write to %s was %s", path, got)
	}
	_, missing := os.Stat(path)
	if s.hasNamespaces() && (missing == nil || s.prints(t, "exists", path) != "no") {
		t.Error("it is seen outside, or by the next run")
	}
}

func TestStreamsWorkWithoutMemfd(t *testing.T) {
	s := subject{testenv.Must(New(Config{WithoutMemfd: true, StackKB: 200 << 10})), testenv.Compile(t, "testdata/misbehave.cpp")}
	defer s.Close()
	s.testRightPrograms(t)
	if _, err := os.Stat(filepath.Join(s.root, "stdout")); err != nil {
		t.Error(err)
	}
}

func (s subject) testInterruption(t *testing.T) {
	const forkedProcesses = 128
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for ctx.Err() == nil && len(running(s.program)) < forkedProcesses {
			time.Sleep(10 * time.Millisecond)
		}
		cancel()
	}()
	_, err := s.Run(ctx, Request{Argv: []string{s.program, "fork"}, Limits: Limits{Processes: 200}})
	s.Close()
	if _, gone := os.Stat(s.root); !errors.Is(err, context.Canceled) || gone == nil || len(running(s.program)) > 0 {
		t.Errorf("error %v, folder gone: %v, processes left %v", err, gone, running(s.program))
	}
}

func TestWhyAProgramCannotStartIsTranslated(t *testing.T) {
	box := testenv.Must(New(Config{}))
	defer box.Close()
	missing := filepath.Join(t.TempDir(), "missing")
	_, err := box.Run(t.Context(), Request{Argv: []string{missing}})
	if !errors.Is(err, syscall.ENOENT) || !strings.HasSuffix(i18n.Korean.SayError(err), ": 그런 파일이나 폴더가 없습니다") {
		t.Errorf("got the error %v", err)
	}
}

func TestAnInputThatCannotBeWrittenIsReportedAsThat(t *testing.T) {
	box := testenv.Must(New(Config{FileKB: 64}))
	defer box.Close()
	_, err := box.Run(t.Context(), Request{Argv: []string{"/bin/cat"}, Stdin: strings.Repeat("1 ", 1<<20)})
	if err == nil || !strings.Contains(err.Error(), "too large") {
		t.Errorf("got the error %v", err)
	}
}
