// Package export writes test data that other judges can load.
package export

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/internal/engine"
)

// A Format writes one test, numbered from 0.
type Format func(i int, e engine.Example) error

// CheckEmpty refuses a folder that has anything in it.
func CheckEmpty(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if len(entries) > 0 {
		return fmt.Errorf("%s is not empty (export writes only into a new or an empty folder)", dir)
	}
	return nil
}

// Plain writes 1.in, 1.out, 2.in and so on.
func Plain(dir string) Format {
	return func(i int, e engine.Example) error {
		name := filepath.Join(dir, strconv.Itoa(i+1))
		if err := atomicfile.Write(name+".out", []byte(e.Answer+"\n")); err != nil {
			return err
		}
		return atomicfile.Write(name+".in", []byte(e.Case.String()))
	}
}

// Write exports a session's stored cases and then its count of generated ones, none
// twice, and returns how many that makes. They are fewer if no more can be found.
func Write(ctx context.Context, s *engine.Session, write Format) (written int, err error) {
	for e, err := range s.Distinct(ctx) {
		if err == nil {
			err = write(written, e)
		}
		if err != nil {
			return written, err
		}
		written++
	}
	return written, nil
}

// Generated writes case i of a request into a folder. The name holds a hash of
// the case, so that no other case is overwritten.
func Generated(dir string, i int, e engine.Example) error {
	hash := crc32.ChecksumIEEE([]byte(e.Case.String()))
	return engine.WriteExample(filepath.Join(dir, fmt.Sprintf("%04d-%08x", i+1, hash)), e)
}
