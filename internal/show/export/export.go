// Package export writes test data that other judges can load.
package export

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"strconv"

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/store"
)

// A Format writes one test, numbered from 0.
type Format func(i int, tc engine.TestCase) error

// Plain writes 1.in, 1.out, 2.in and so on.
func Plain(dir string) Format {
	return func(i int, tc engine.TestCase) error {
		name := filepath.Join(dir, strconv.Itoa(i+1))
		if tc.HasAnswer() {
			if err := atomicfile.Write(name+".out", []byte(tc.Answer+"\n")); err != nil {
				return err
			}
		}
		return atomicfile.Write(name+".in", []byte(tc.Case.String()))
	}
}

// Write exports a session's stored cases and then its count of generated ones, none
// twice, and returns how many that makes. They are fewer if no more can be found.
func Write(ctx context.Context, s *engine.Session, write Format) (written int, err error) {
	for tc, err := range s.TestSet(ctx) {
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return written, err
		}
		if err := write(written, tc); err != nil {
			return written, err
		}
		written++
	}
	return written, nil
}

// Generated writes case i of a request into a folder. The name holds a hash of
// the case, so that no other case is overwritten.
func Generated(dir string, i int, tc engine.TestCase) error {
	hash := crc32.ChecksumIEEE([]byte(tc.Case.String()))
	return store.Write(filepath.Join(dir, fmt.Sprintf("%04d-%08x", i+1, hash)), tc)
}
