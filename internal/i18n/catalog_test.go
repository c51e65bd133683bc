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

// literalOf returns the text of a literal, which may be split with +.
func literalOf(e ast.Expr) (text string, isLiteral bool) {
	switch e := e.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(e.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, leftIsLiteral := literalOf(e.X)
		right, rightIsLiteral := literalOf(e.Y)
		return left + right, leftIsLiteral && rightIsLiteral
	}
	return "", false
}

// formatsIn returns the first argument of each call of M or T in a file.
func formatsIn(file *ast.File) (formats []ast.Expr) {
	for node := range ast.Preorder(file) {
		call, isCall := node.(*ast.CallExpr)
		if !isCall || len(call.Args) == 0 {
			continue
		}
		if f, isSelector := call.Fun.(*ast.SelectorExpr); isSelector && (f.Sel.Name == "M" || f.Sel.Name == "T") {
			formats = append(formats, call.Args[0])
		}
	}
	return formats
}

// englishTexts finds the formats given to M and T, and adds the texts that are data.
func englishTexts(t *testing.T) map[string]bool {
	texts, positions := map[string]bool{}, token.NewFileSet()
	readFile := func(path string, _ fs.DirEntry, err error) error {
		isCode := strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go")
		if err != nil || !isCode {
			return err
		}
		file, err := parser.ParseFile(positions, path, nil, 0)
		if err != nil {
			return err
		}
		for _, format := range formatsIn(file) {
			text, isLiteral := literalOf(format)
			if !isLiteral {
				return fmt.Errorf("%v: the format is not a literal", positions.Position(format.Pos()))
			}
			texts[text] = true
		}
		return nil
	}
	for _, root := range []string{"..", "../../cmd"} {
		if err := filepath.WalkDir(root, readFile); err != nil {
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
		index, letter := m[1], m[2]
		if index != "" {
			next, _ = strconv.Atoi(index)
		}
		verb := strings.Replace(letter, "v", "s", 1) // Korean has %v for a text that is an error's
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
