// Package export writes test data that other judges can load.
package export

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/oracle"
)

// Formats are the names that [Write] knows.
var Formats = []string{"plain", "kattis"}

// Write exports the built-in suite and count generated cases that are not in it,
// and returns how many that makes. It refuses a folder that has anything in it.
func Write(p *oracle.Problem, format, dir string, count int, seed uint64) (int, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, err
	}
	if len(entries) > 0 {
		return 0, fmt.Errorf("%s is not empty (export writes only into a new or an empty folder)", dir)
	}
	var write func(i int, e oracle.Example) error
	switch format {
	case "plain":
		write = func(i int, e oracle.Example) error {
			name := filepath.Join(dir, strconv.Itoa(i+1))
			return errors.Join(atomicfile.Write(name+".out", fmt.Appendln(nil, e.Answer)), atomicfile.Write(name+".in", []byte(e.Case.String())))
		}
	case "kattis":
		if write, err = startKattis(p, dir, len(p.Suite())+count); err != nil {
			return 0, err
		}
	default:
		return 0, fmt.Errorf("the format is %q (allowed: plain, kattis)", format)
	}

	suite, seen := p.Suite(), map[string]bool{}
	for i := 0; len(seen) < len(suite)+count; i++ {
		e := oracle.Example{}
		if i < len(suite) {
			e = suite[i]
		} else if e.Case, err = p.Generate(oracle.Request{Seed: seed}, i-len(suite)); err != nil {
			return 0, err
		} else {
			e.Answer = p.Solve(e.Case)
		}
		if text := e.Case.String(); !seen[text] {
			if err := write(len(seen), e); err != nil {
				return 0, err
			}
			seen[text] = true
		}
	}
	return len(seen), nil
}

// Generated writes case i of a request into a folder. The name holds a hash of
// the case, so that no other case is overwritten.
func Generated(dir string, i int, e oracle.Example) error {
	text := e.Case.String()
	return atomicfile.WriteCase(filepath.Join(dir, fmt.Sprintf("%04d-%08x", i+1, crc32.ChecksumIEEE([]byte(text)))), text, e.Answer)
}
