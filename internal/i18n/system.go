package i18n

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"io/fs"
	"strconv"
	"syscall"
)

// systemErrors are the causes that the system and the standard library report. The first that
// matches counts, so the narrower ones go first.
var systemErrors = []struct {
	cause   error
	message Message
}{
	{syscall.ENOTEMPTY, M("directory not empty")},
	{syscall.EPERM, M("operation not permitted")},
	{fs.ErrNotExist, M("no such file or directory")},
	{fs.ErrExist, M("file exists")},
	{fs.ErrPermission, M("permission denied")},
	{syscall.EAGAIN, M("resource temporarily unavailable")},
	{syscall.EDQUOT, M("disk quota exceeded")},
	{syscall.EFBIG, M("file too large")},
	{syscall.EIO, M("input/output error")},
	{syscall.EISDIR, M("is a directory")},
	{syscall.ELOOP, M("too many levels of symbolic links")},
	{syscall.EMFILE, M("too many open files")},
	{syscall.ENAMETOOLONG, M("file name too long")},
	{syscall.ENOEXEC, M("exec format error")},
	{syscall.ENOMEM, M("cannot allocate memory")},
	{syscall.ENOSPC, M("no space left on device")},
	{syscall.ENOTDIR, M("not a directory")},
	{syscall.EPIPE, M("broken pipe")},
	{syscall.EROFS, M("read-only file system")},
	{context.Canceled, M("context canceled")},
	{io.ErrUnexpectedEOF, M("unexpected EOF")},
	{strconv.ErrSyntax, M("invalid syntax")},
	{strconv.ErrRange, M("value out of range")},
	{zip.ErrAlgorithm, M("zip: unsupported compression algorithm")},
	{zip.ErrChecksum, M("zip: checksum error")},
	{zip.ErrFormat, M("zip: not a valid zip file")},
}

// systemMessage returns the message for an error of the system or the standard library, or
// the zero message for any other.
func systemMessage(err error) Message {
	if ofPath, isOfPath := err.(*fs.PathError); isOfPath { //nolint:errorlint // each error of a chain has words of its own
		return pathMessage(ofPath)
	}
	if hasCause := errors.Unwrap(err) != nil; hasCause {
		return Message{}
	}
	for _, known := range systemErrors {
		if errors.Is(err, known.cause) {
			return known.message
		}
	}
	return Message{}
}

func pathMessage(e *fs.PathError) Message {
	switch e.Op {
	case "open":
		return M("open %s: %w", e.Path, e.Err)
	case "read":
		return M("read %s: %w", e.Path, e.Err)
	case "write":
		return M("write %s: %w", e.Path, e.Err)
	case "remove":
		return M("remove %s: %w", e.Path, e.Err)
	case "mkdir":
		return M("mkdir %s: %w", e.Path, e.Err)
	case "fork/exec":
		return M("fork/exec %s: %w", e.Path, e.Err)
	}
	return M("%s: %w", e.Path, e.Err)
}
