package i18n_test

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/refute/refute/internal/games"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/testenv"
)

// The command prints texts from these folders, but from none of forDevelopers.
var (
	sourceFolders = []string{"../../internal", "../../cmd", "../../problem"}
	forDevelopers = []string{"tools", "testenv", "bench"}
)

// A call is a call of a function in the command's source.
type call struct {
	function string // such as "i18n.M", or ".T" for a method
	args     []ast.Expr
	place    token.Position
}

func (c call) takesAFormat() bool {
	return slices.Contains([]string{"i18n.M", "i18n.Errorf", ".T", "M"}, c.function)
}

func callsInSource(t *testing.T) (calls []call) {
	positions := token.NewFileSet()
	visit := func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains(forDevelopers, entry.Name()) {
			return fs.SkipDir
		}
		if isSource := strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"); err != nil || !isSource {
			return err
		}
		file, err := parser.ParseFile(positions, path, nil, 0)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if c, isCall := node.(*ast.CallExpr); isCall && len(c.Args) > 0 {
				calls = append(calls, call{function: nameOf(c.Fun), args: c.Args, place: positions.Position(c.Pos())})
			}
		}
		return nil
	}
	for _, folder := range sourceFolders {
		if err := filepath.WalkDir(folder, visit); err != nil {
			t.Fatal(err)
		}
	}
	return calls
}

func nameOf(function ast.Expr) string {
	switch f := function.(type) {
	case *ast.Ident:
		return f.Name
	case *ast.SelectorExpr:
		if owner := nameOf(f.X); slices.Contains([]string{"i18n", "fmt", "errors"}, owner) {
			return owner + "." + f.Sel.Name
		}
		return "." + f.Sel.Name
	}
	return ""
}

// literalOf returns the text of a string literal, which may be split with +.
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

var (
	verbPattern = regexp.MustCompile(`%[-+#.\d]*(?:\[(\d)\])?([a-zA-Z%])`)
	word        = regexp.MustCompile(`[a-zA-Z]{2}`)
	twoWords    = regexp.MustCompile(`[a-z]{2} [a-z]{2}`)
)

func hasWords(format string) bool { return word.MatchString(verbPattern.ReplaceAllString(format, " ")) }

// argumentsOf lists the arguments that a format uses, counted from 1.
func argumentsOf(format string) (arguments []int) {
	next := 1
	for _, groups := range verbPattern.FindAllStringSubmatch(format, -1) {
		index, letter := groups[1], groups[2]
		if index != "" {
			next, _ = strconv.Atoi(index)
		}
		if letter != "%" {
			arguments = append(arguments, next)
			next++
		}
	}
	slices.Sort(arguments)
	return slices.Compact(arguments)
}

// readCatalog leaves out the help, which the tests of cmd/refute check.
func readCatalog(t *testing.T) (korean, fileOf map[string]string) {
	korean, fileOf = map[string]string{}, map[string]string{}
	for _, file := range testenv.Must(filepath.Glob("ko/*.json")) {
		var part map[string]string
		if err := json.Unmarshal(testenv.Must(os.ReadFile(file)), &part); err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		for english, text := range part {
			if other, isTwice := korean[english]; isTwice && other != text {
				t.Errorf("%s and %s translate %q differently", file, fileOf[english], english)
			}
			if filepath.Base(file) != "help.json" {
				korean[english], fileOf[english] = text, file
			}
		}
	}
	return korean, fileOf
}

// textsOfGames are data, and so are found in no call.
func textsOfGames() (texts []string) {
	for _, p := range games.All {
		for _, f := range p.Faults() {
			texts = append(texts, f.Symptom, f.Hint)
		}
		for _, mutant := range p.Mutants() {
			texts = append(texts, mutant.Faults[0].Hint) // its symptom is composed of messages
		}
		for _, f := range p.Families() {
			texts = append(texts, f.Purpose)
		}
	}
	return texts
}

func TestEveryTextHasKoreanAndNoOther(t *testing.T) {
	placeOf := map[string]string{}
	for _, text := range textsOfGames() {
		placeOf[text] = "internal/games"
	}
	for _, c := range callsInSource(t) {
		if format, isLiteral := literalOf(c.args[0]); isLiteral && c.takesAFormat() {
			placeOf[format] = c.place.String()
		}
	}

	korean, fileOf := readCatalog(t)
	for _, english := range slices.Sorted(maps.Keys(placeOf)) {
		text, isTranslated := korean[english]
		if !isTranslated && hasWords(english) {
			t.Errorf("%s: no Korean for %q", placeOf[english], english)
		} else if isTranslated && !slices.Equal(argumentsOf(text), argumentsOf(english)) {
			t.Errorf("%s: %q takes other arguments than %q", fileOf[english], text, english)
		}
	}
	for _, english := range slices.Sorted(maps.Keys(korean)) {
		if placeOf[english] == "" {
			t.Errorf("%s: %q is not used", fileOf[english], english)
		}
	}
}

func TestNoEnglishGoesRoundTheCatalog(t *testing.T) {
	for _, c := range callsInSource(t) {
		first, isLiteral := literalOf(c.args[0])
		switch {
		case strings.Contains(filepath.ToSlash(c.place.Filename), "/i18n/"):
		case c.function == "fmt.Errorf" || c.function == "errors.New":
			t.Errorf("%v: %s cannot be translated; use i18n.Errorf", c.place, c.function)
		case c.function == "i18n.Verbatim" && twoWords.MatchString(first):
			t.Errorf("%v: these are words of refute's own; use i18n.M", c.place)
		case c.takesAFormat() && !isLiteral:
			t.Errorf("%v: the format is not a literal", c.place)
		case c.takesAFormat() && slices.ContainsFunc(c.args[1:], isEnglishText):
			t.Errorf("%v: an argument is English text; pass a message, or the error itself", c.place)
		}
	}
}

// isEnglishText finds words in a literal, and the text of an error, anywhere in an argument
// but in a message that it holds.
func isEnglishText(argument ast.Expr) (found bool) {
	ast.Inspect(argument, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.CallExpr:
			found = found || nameOf(n.Fun) == ".Error"
			return !call{function: nameOf(n.Fun)}.takesAFormat()
		case *ast.BasicLit:
			found = found || twoWords.MatchString(n.Value)
		}
		return true
	})
	return found
}

func TestAFaultsHintIsTranslatedAsData(t *testing.T) {
	hint := games.All[0].Faults()[0].Hint
	if i18n.Korean.Text(hint) == hint || i18n.English.Text(hint) != hint {
		t.Errorf("%q gives %q and %q", hint, i18n.Korean.Text(hint), i18n.English.Text(hint))
	}
}
