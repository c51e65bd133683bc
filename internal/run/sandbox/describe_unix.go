//go:build unix

package sandbox

import (
	"fmt"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/refute/refute/internal/i18n"
)

// Describe says how a program ended: with which exit status, or by which signal.
func (r *Result) Describe() i18n.Message {
	if r.Signal == 0 {
		return i18n.M("exit status %d", r.Exit)
	}
	return i18n.M("%v", namedSignal(r.Signal))
}

// A namedSignal is in the system's own words in English, and is translated by its number.
type namedSignal syscall.Signal

func (s namedSignal) String() string {
	return fmt.Sprintf("%s (%v)", unix.SignalName(syscall.Signal(s)), syscall.Signal(s))
}

func (s namedSignal) Translatable() i18n.Message {
	if message, isUsual := usualSignals[syscall.Signal(s)]; isUsual {
		return message
	}
	return i18n.Verbatim(s.String())
}

var usualSignals = map[syscall.Signal]i18n.Message{
	syscall.SIGABRT: i18n.M("SIGABRT (aborted)"),
	syscall.SIGALRM: i18n.M("SIGALRM (alarm clock)"),
	syscall.SIGBUS:  i18n.M("SIGBUS (bus error)"),
	syscall.SIGFPE:  i18n.M("SIGFPE (floating point exception)"),
	syscall.SIGHUP:  i18n.M("SIGHUP (hangup)"),
	syscall.SIGILL:  i18n.M("SIGILL (illegal instruction)"),
	syscall.SIGINT:  i18n.M("SIGINT (interrupt)"),
	syscall.SIGKILL: i18n.M("SIGKILL (killed)"),
	syscall.SIGPIPE: i18n.M("SIGPIPE (broken pipe)"),
	syscall.SIGQUIT: i18n.M("SIGQUIT (quit)"),
	syscall.SIGSEGV: i18n.M("SIGSEGV (segmentation fault)"),
	syscall.SIGSYS:  i18n.M("SIGSYS (bad system call)"),
	syscall.SIGTERM: i18n.M("SIGTERM (terminated)"),
	syscall.SIGTRAP: i18n.M("SIGTRAP (trace/breakpoint trap)"),
	syscall.SIGXCPU: i18n.M("SIGXCPU (CPU time limit exceeded)"),
	syscall.SIGXFSZ: i18n.M("SIGXFSZ (file size limit exceeded)"),
}
