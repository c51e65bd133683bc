package i18n

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// errorMakers says which argument of a function is the text of an error, or a part of one.
var errorMakers = map[string]int{
	"errors.New": 0, "fmt.Errorf": 0, "needsBuiltIn": 0, "at": 2,
	".fail": 1, ".warn": 1, ".unexpected": 0, ".expect": 1, ".escaped": 1, ".blame": 1,
}

// errorFields hold the text of an error or of an ending.
var errorFields = []string{"Message", "Reason"}

// forDevelopers is code whose errors the command never prints.
var forDevelopers = []string{
	"../tools", "../testenv", "../games/game/choose.go", "../games/game/rebuild.go",
}

// sourceTexts are the formats in the command's source. A value that is joined to a text counts as %s.
type sourceTexts struct {
	all       map[string]bool
	errors    map[string]token.Position
	positions *token.FileSet
	constants map[string]ast.Expr // of the file that is being read
}

func readSource(t *testing.T) *sourceTexts {
	s := &sourceTexts{all: map[string]bool{}, errors: map[string]token.Position{}, positions: token.NewFileSet()}
	for _, root := range []string{"..", "../../cmd", "../../problem"} {
		if err := filepath.WalkDir(root, s.readFile); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func (s *sourceTexts) readFile(path string, _ fs.DirEntry, err error) error {
	isCode := strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go")
	isForDevelopers := slices.ContainsFunc(forDevelopers, func(start string) bool {
		return strings.HasPrefix(filepath.ToSlash(path), start)
	})
	if err != nil || !isCode || isForDevelopers {
		return err
	}
	file, err := parser.ParseFile(s.positions, path, nil, 0)
	if err != nil {
		return err
	}
	s.constants = constantsOf(file)
	for node := range ast.Preorder(file) {
		if e, isExpr := node.(ast.Expr); isExpr {
			s.all[s.formatOf(e)] = true
		}
		for _, e := range errorTextsOf(node) {
			s.errors[s.formatOf(e)] = s.positions.Position(e.Pos())
		}
	}
	return nil
}

func constantsOf(file *ast.File) map[string]ast.Expr {
	constants := map[string]ast.Expr{}
	for node := range ast.Preorder(file) {
		declaration, isDeclaration := node.(*ast.GenDecl)
		if !isDeclaration || declaration.Tok != token.CONST {
			continue
		}
		for _, spec := range declaration.Specs {
			constant := spec.(*ast.ValueSpec)
			for i, value := range constant.Values {
				constants[constant.Names[i].Name] = value
			}
		}
	}
	return constants
}

// errorTextsOf returns the expressions that a node makes into errors.
func errorTextsOf(node ast.Node) (texts []ast.Expr) {
	switch n := node.(type) {
	case *ast.CallExpr:
		if i, makesError := errorMakers[nameOf(n.Fun)]; makesError && i < len(n.Args) {
			return n.Args[i : i+1]
		}
	case *ast.KeyValueExpr:
		if slices.Contains(errorFields, nameOf(n.Key)) {
			return []ast.Expr{n.Value}
		}
	case *ast.AssignStmt:
		field := strings.TrimPrefix(nameOf(n.Lhs[0]), ".")
		if n.Tok == token.ASSIGN && slices.Contains(errorFields, field) {
			return n.Rhs[:1]
		}
	case *ast.CompositeLit:
		if nameOf(n.Type) == "Error" {
			return n.Elts
		}
	case *ast.FuncDecl:
		if n.Name.Name == "Error" {
			return resultsOf(n)
		}
	}
	return nil
}

func resultsOf(function *ast.FuncDecl) (results []ast.Expr) {
	for node := range ast.Preorder(function) {
		if statement, isReturn := node.(*ast.ReturnStmt); isReturn {
			results = append(results, statement.Results...)
		}
	}
	return results
}

// nameOf gives "at", "fmt.Errorf", or ".fail" for a method or a field.
func nameOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		owner := nameOf(e.X)
		if owner != "fmt" && owner != "errors" {
			owner = ""
		}
		return owner + "." + e.Sel.Name
	}
	return ""
}

func (s *sourceTexts) formatOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.BasicLit:
		if text, err := strconv.Unquote(e.Value); err == nil {
			return text
		}
	case *ast.Ident:
		if value, isConstant := s.constants[e.Name]; isConstant {
			return s.formatOf(value)
		}
	case *ast.BinaryExpr:
		if e.Op == token.ADD {
			return s.formatOf(e.X) + s.formatOf(e.Y)
		}
	case *ast.CallExpr:
		switch nameOf(e.Fun) {
		case "fmt.Sprintf":
			return s.formatOf(e.Args[0])
		case "fmt.Sprint":
			format := ""
			for _, arg := range e.Args {
				format += s.formatOf(arg)
			}
			return format
		}
	}
	return "%s"
}
