package diag_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const repository = "../../.."

func TestTheManualListsEveryCode(t *testing.T) {
	page, err := os.ReadFile(repository + "/docs/diagnostics.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "\n## Codes\n")
	documented := map[string]bool{}
	for _, cell := range regexp.MustCompile("(?m)^\\| (`[^|]*`) \\|").FindAllStringSubmatch(table, -1) {
		for code := range strings.SplitSeq(cell[1], ", ") {
			documented[strings.Trim(code, "`")] = true
		}
	}
	used := codesIn(t, "host", "sdk", "plugins")
	for code, file := range used {
		if !documented[code] {
			t.Errorf("docs/diagnostics.md lacks %q of %s", code, file)
		}
	}
	for code := range documented {
		if used[code] == "" {
			t.Errorf("docs/diagnostics.md has %q, which no source has", code)
		}
	}
}

// codesIn returns the codes in the Go files under the directories, each with a file that has it.
func codesIn(t *testing.T, dirs ...string) map[string]string {
	t.Helper()
	codes, isCode := map[string]string{}, regexp.MustCompile(`^"[a-z][a-z0-9-]*"$`)
	visit := func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if literal, ok := codeOf(node).(*ast.BasicLit); ok && isCode.MatchString(literal.Value) {
				codes[strings.Trim(literal.Value, `"`)] = path
			}
		}
		return nil
	}
	for _, dir := range dirs {
		if err := filepath.WalkDir(filepath.Join(repository, dir), visit); err != nil {
			t.Fatal(err)
		}
	}
	return codes
}

// codeOf returns the part of a constant, a field or a call that is a code, or nil.
func codeOf(node ast.Node) ast.Expr {
	switch n := node.(type) {
	case *ast.ValueSpec:
		if len(n.Values) == 1 && (nameOf(n.Type) == "Code" || strings.HasPrefix(strings.ToLower(n.Names[0].Name), "code")) {
			return n.Values[0]
		}
	case *ast.KeyValueExpr:
		if nameOf(n.Key) == "Code" {
			return n.Value
		}
	case *ast.CallExpr:
		if nameOf(n.Fun) == "Code" && len(n.Args) == 1 {
			return n.Args[0]
		}
		if slices.Contains([]string{"Error", "Warning", "At", "AtKey"}, nameOf(n.Fun)) && len(n.Args) > 2 {
			return n.Args[1]
		}
	}
	return nil
}

func nameOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	}
	return ""
}
