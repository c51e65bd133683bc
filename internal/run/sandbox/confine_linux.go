package sandbox

import (
	"errors"
	"os"
	"runtime"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/refute/refute/internal/i18n"
)

// Confinement has layers, each used where the kernel allows it:
//
//	namespaces  own processes, no network, every mount read-only but the scratch folder
//	Landlock    no writes outside the scratch folder, no signals to other programs
//	seccomp     no sockets, which also shuts out local servers
//
// Landlock and seccomp bind only the calling thread and what it starts.

// helperAttributes keeps the user's ids, so that the same files can be read. In a
// session of its own, the helper and its programs have no terminal to write to.
func helperAttributes(isolated bool) *syscall.SysProcAttr {
	if !isolated {
		return &syscall.SysProcAttr{Setsid: true}
	}
	return &syscall.SysProcAttr{
		Setsid:      true,
		Cloneflags:  unix.CLONE_NEWUSER | unix.CLONE_NEWPID | unix.CLONE_NEWNS | unix.CLONE_NEWNET | unix.CLONE_NEWIPC,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: os.Geteuid(), HostID: os.Geteuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: os.Getegid(), HostID: os.Getegid(), Size: 1}},
		AmbientCaps: []uintptr{unix.CAP_SYS_ADMIN, unix.CAP_SETPCAP},
	}
}

func (h *helper) confine() Capabilities {
	h.setLimits()
	writable := append([]string{h.config.Scratch}, h.config.Writable...)
	readOnly := false
	h.ownNamespace = os.Getpid() == 1
	if h.ownNamespace {
		if mountProc() != nil {
			os.Exit(2) // process ids would not match /proc; refute tries again without namespaces
		}
		readOnly = mountReadOnly(writable) == nil
		h.ownSharedMemory = mountSharedMemory(h.config.Scratch) == nil
		readOnly = dropPrivileges() == nil && readOnly
	}
	// Without a namespace the shared memory is the machine's, where every user may write.
	if _, err := os.Stat(sharedMemory); err == nil && !isInSharedMemory(h.config.Scratch) {
		writable = append(writable, sharedMemory)
	}
	reaper := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == nil
	_ = unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) // if this fails, so do the next two
	landlocked := landlock(writable, h.streamFiles) == nil
	socketless := forbidSockets() == nil
	return Capabilities{Writes: landlocked || readOnly, Network: socketless || h.ownNamespace, Processes: reaper, Memory: true}
}

func mountProc() error {
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return err
	}
	return unix.Mount("proc", "/proc", "proc", unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC, "")
}

// sharedMemory is where semaphores live, as those of Python's multiprocessing.
const sharedMemory = "/dev/shm"

func isInSharedMemory(path string) bool { return strings.HasPrefix(path, sharedMemory+"/") }

func mountSharedMemory(scratch string) error {
	if isInSharedMemory(scratch) {
		return i18n.Errorf("it would hide the scratch folder")
	}
	return unix.Mount("tmpfs", sharedMemory, "tmpfs", unix.MS_NOSUID|unix.MS_NODEV, "size=256m,mode=1777")
}

// mountReadOnly also stops chmod and the like, which Landlock does not cover.
func mountReadOnly(writable []string) error {
	for _, dir := range writable {
		if err := unix.Mount(dir, dir, "", unix.MS_BIND|unix.MS_REC, ""); err != nil {
			return err
		}
	}
	err := unix.MountSetattr(-1, "/", unix.AT_RECURSIVE, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY})
	for _, dir := range writable {
		err = errors.Join(err, unix.MountSetattr(-1, dir, 0, &unix.MountAttr{Attr_clr: unix.MOUNT_ATTR_RDONLY}))
	}
	return err
}

// dropPrivileges leaves programs no capability with which to undo the mounts,
// even if the user is root.
func dropPrivileges() error {
	const noRoot, noRootLocked = 1 << 0, 1 << 1
	return errors.Join(unix.Prctl(unix.PR_SET_SECUREBITS, noRoot|noRootLocked, 0, 0, 0),
		unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0))
}

// landlock calls the kernel itself: the usual library restricts every thread,
// and the helper's first thread has to stay out of its programs' reach.
func landlock(writable, streams []string) error {
	// The versions of Landlock that brought each thing.
	const withRefer, withTruncate, withScopes = 2, 3, 6
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return errno
	}
	rules := unix.LandlockRulesetAttr{Handled_access_fs: unix.LANDLOCK_ACCESS_FS_WRITE_FILE |
		unix.LANDLOCK_ACCESS_FS_REMOVE_DIR | unix.LANDLOCK_ACCESS_FS_REMOVE_FILE |
		unix.LANDLOCK_ACCESS_FS_MAKE_CHAR | unix.LANDLOCK_ACCESS_FS_MAKE_DIR | unix.LANDLOCK_ACCESS_FS_MAKE_REG |
		unix.LANDLOCK_ACCESS_FS_MAKE_SOCK | unix.LANDLOCK_ACCESS_FS_MAKE_FIFO | unix.LANDLOCK_ACCESS_FS_MAKE_BLOCK |
		unix.LANDLOCK_ACCESS_FS_MAKE_SYM}
	if version >= withRefer {
		rules.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_REFER
	}
	if version >= withTruncate {
		rules.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	if version >= withScopes {
		rules.Scoped = unix.LANDLOCK_SCOPE_SIGNAL
	}
	set, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&rules)), unsafe.Sizeof(rules), 0)
	if errno != 0 {
		return errno
	}
	defer unix.Close(int(set))
	var err error
	toAFile := rules.Handled_access_fs & (unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE)
	for _, file := range append(streams, os.DevNull) {
		err = errors.Join(err, allow(set, file, toAFile))
	}
	for _, dir := range writable {
		err = errors.Join(err, allow(set, dir, rules.Handled_access_fs))
	}
	if err != nil {
		return err
	}
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, set, 0, 0); errno != 0 {
		return errno
	}
	return nil
}

func allow(set uintptr, path string, access uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	rule := unix.LandlockPathBeneathAttr{Allowed_access: access, Parent_fd: int32(fd)}
	_, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, set, unix.LANDLOCK_RULE_PATH_BENEATH,
		uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
	if errno != 0 {
		return errno
	}
	return nil
}

// forbidSockets refuses socket; io_uring, which can make one; and a pair of datagram
// sockets, which can send to any address. Calls of another architecture, whose numbers
// differ, are all refused.
func forbidSockets() error {
	arch, known := map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}[runtime.GOARCH]
	if !known {
		return errors.ErrUnsupported
	}
	const (
		load    = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS
		mask    = unix.BPF_ALU | unix.BPF_AND
		equal   = unix.BPF_JMP | unix.BPF_JEQ
		atLeast = unix.BPF_JMP | unix.BPF_JGE

		// Places in the kernel's struct seccomp_data.
		numberAt, archAt, secondArgumentAt = 0, 4, 24

		firstX32Call   = 1 << 30
		socketTypeBits = 0xf
	)
	// A jump skips so many of the lines that follow it: Jt if its test is true, and else Jf.
	filter := []unix.SockFilter{
		{Code: load, K: archAt},
		{Code: equal, K: arch, Jf: 10}, // if not, refuse
		{Code: load, K: numberAt},
		{Code: atLeast, K: firstX32Call, Jt: 8},          // if so, refuse
		{Code: equal, K: unix.SYS_SOCKET, Jt: 7},         // if so, refuse
		{Code: equal, K: unix.SYS_IO_URING_SETUP, Jt: 6}, // if so, refuse
		{Code: equal, K: unix.SYS_SOCKETPAIR, Jf: 4},     // if not, allow
		{Code: load, K: secondArgumentAt},
		{Code: mask, K: socketTypeBits},
		{Code: equal, K: unix.SOCK_STREAM, Jt: 1},    // if so, allow
		{Code: equal, K: unix.SOCK_SEQPACKET, Jf: 1}, // if not, refuse
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EACCES)},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	// Without the flag, some kernels slow a filtered program with mitigations.
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW,
		uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return errno
	}
	return nil
}
