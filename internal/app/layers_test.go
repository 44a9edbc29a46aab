package app

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const internalPrefix = "github.com/actalib/acta/internal/"

// interfaces maps each user interface to the internal packages that it may import.
var interfaces = map[string][]string{"cli": {"app", "web", "mcp"}, "web": {"app", "mcp"}, "mcp": {"app"}}

func TestLayers(t *testing.T) {
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		layer := strings.Split(filepath.ToSlash(path), "/")[1]
		allowed, isInterface := interfaces[layer]
		for _, spec := range file.Imports {
			imported, isInternal := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), internalPrefix)
			if isInterface && isInternal && !slices.Contains(allowed, imported) {
				t.Errorf("%s imports %s; go through app", path, imported)
			}
			if !isInterface && imported == "app" && layer != "testenv" {
				t.Errorf("%s is a stage, and must not import app", path)
			}
		}
		for node := range ast.Preorder(file) {
			outer, _ := node.(*ast.SelectorExpr)
			if outer == nil || !isInterface {
				continue
			}
			inner, _ := outer.X.(*ast.SelectorExpr)
			if inner != nil && inner.Sel.Name == "Store" {
				t.Errorf("%s calls Store.%s; go through app", path, outer.Sel.Name)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestDecisionsImportNoDatabase(t *testing.T) {
	pure := []string{"frontier", "standin", "layout", "law", "record", "refine/copies"}
	for _, name := range pure {
		imports, err := exec.Command("go", "list", "-deps", internalPrefix+name).Output()
		if err != nil {
			t.Fatal(err)
		}
		if slices.Contains(strings.Fields(string(imports)), "database/sql") {
			t.Errorf("%s depends on SQL", name)
		}
	}
}
