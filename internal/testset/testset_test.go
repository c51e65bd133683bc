package testset

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

func TestCasesAndAnswersAreToldByName(t *testing.T) {
	for names, want := range map[string]string{
		"1.in 1.ans 2.in 2.out notes.txt .hidden":       "1.in:1.ans 2.in:2.out [notes.txt]",
		"layout.txt transposed.txt":                     "layout.txt: transposed.txt: []",
		"input1.txt output1.txt a/2_in.txt a/2_out.txt": "a/2_in.txt:a/2_out.txt input1.txt:output1.txt []",
		"case.txt caseAns.txt stdout.txt":               "case.txt: [caseAns.txt stdout.txt]",
		"tests/01 tests/01.a tests/02 check.cpp":        "tests/01:tests/01.a tests/02: [check.cpp]",
	} {
		tree := fstest.MapFS{}
		for name := range strings.FieldsSeq(names) {
			tree[name] = &fstest.MapFile{}
		}
		var s Set
		if err := s.search(tree, OnDisk); err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, c := range s.Cases {
			got += c.Path + ":"
			for _, answer := range c.Answers {
				got += answer.Path
			}
			got += " "
		}
		got += fmt.Sprint(s.PassedOver)
		if got != want {
			t.Errorf("%s: got %s", names, got)
		}
	}
}
