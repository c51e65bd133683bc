package i18n_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/refute/refute/internal/games"
	"github.com/refute/refute/internal/i18n"
)

// englishTexts finds the formats given to M and T, and adds the texts that are data.
func englishTexts(t *testing.T) map[string]bool {
	texts := map[string]bool{}
	visit := func(n ast.Node) bool {
		if call, ok := n.(*ast.CallExpr); ok && len(call.Args) > 0 {
			if f, ok := call.Fun.(*ast.SelectorExpr); ok && (f.Sel.Name == "M" || f.Sel.Name == "T") {
				literal, ok := call.Args[0].(*ast.BasicLit)
				if !ok {
					t.Fatalf("the format %v is not a literal", call.Args[0])
				}
				text, _ := strconv.Unquote(literal.Value)
				texts[text] = true
			}
		}
		return true
	}
	for _, root := range []string{"..", "../../cmd"} {
		if err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
			if err == nil {
				ast.Inspect(file, visit)
			}
			return err
		}); err != nil {
			t.Fatal(err)
		}
	}
	for _, p := range games.All {
		for _, f := range p.Faults() {
			texts[f.Symptom], texts[f.Hint] = true, true
		}
		for _, s := range p.Slips() {
			texts[s.Faults[0].Hint] = true // its symptom is composed of messages
		}
		for _, f := range p.Families() {
			texts[f.Purpose] = true
		}
	}
	return texts
}

// verbs lists which argument each verb of a format takes, and how.
func verbs(format string) (found []string) {
	next := 1
	for _, m := range regexp.MustCompile(`%(?:\[(\d)\])?([a-z])`).FindAllStringSubmatch(format, -1) {
		if m[1] != "" {
			next, _ = strconv.Atoi(m[1])
		}
		verb := strings.Replace(m[2], "v", "s", 1) // Korean has %v for a text that is an error's
		found = append(found, fmt.Sprint(next, verb))
		next++
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func TestKoreanCoversEveryTextAndNoOther(t *testing.T) {
	texts := englishTexts(t)
	for text := range texts {
		if ko := i18n.KoreanTexts()[text]; ko == "" {
			t.Errorf("missing: %q", text)
		} else if !slices.Equal(verbs(ko), verbs(text)) {
			t.Errorf("%q takes other arguments than %q", ko, text)
		}
	}
	for text := range i18n.KoreanTexts() {
		if !texts[text] {
			t.Errorf("unused: %q", text)
		}
	}
}
