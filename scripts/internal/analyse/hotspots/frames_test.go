package hotspots

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// These tests read the source of core, so that a new interface or kernel there cannot pass for "search".

func parseCore(t *testing.T, pattern string) (files []*ast.File) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("../../../../core", pattern, "*.go"))
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.HasSuffix(path, "_test.go") {
			files = append(files, file)
		}
	}
	if len(files) == 0 {
		t.Fatalf("core has no %s", pattern)
	}
	return files
}

func TestEveryMethodThatASearchCallsHasAPart(t *testing.T) {
	// These are trivial, or are not called during a search.
	unclaimed := strings.Fields("Mover Alternates Knows Symmetric Unit Score Format Moves ParseMove Question Settle")
	for _, file := range parseCore(t, "game") {
		for node := range ast.Preorder(file) {
			declared, ok := node.(*ast.InterfaceType)
			if !ok {
				continue
			}
			for _, method := range declared.Methods.List {
				for _, name := range method.Names {
					if partOf([]string{"mine.rules." + name.Name}) == Search && !slices.Contains(unclaimed, name.Name) {
						t.Errorf("no part claims the method %s", name)
					}
				}
			}
		}
	}
}

// A kernel is a function with no body. Every chain of calls to it, within its package, must pass through a part's entrance.
func TestEveryKernelHasAPart(t *testing.T) {
	callers, kernels := map[string][]string{}, []string{}
	for _, file := range parseCore(t, "*") {
		for _, declaration := range file.Decls {
			function, ok := declaration.(*ast.FuncDecl)
			if !ok {
				continue
			}
			prefix := file.Name.Name + "."
			if function.Body == nil {
				kernels = append(kernels, prefix+function.Name.Name)
			}
			for node := range ast.Preorder(function) {
				if call, ok := node.(*ast.CallExpr); ok {
					callee := prefix + nameOf(call.Fun)
					callers[callee] = append(callers[callee], prefix+function.Name.Name)
				}
			}
		}
	}
	var climb func(stack []string)
	climb = func(stack []string) {
		// A search never names a move.
		if partOf(stack) != Search || slices.Contains([]string{"fanorona.Moves", "fanorona.ParseMove"}, stack[0]) {
			return
		}
		if len(callers[stack[0]]) == 0 {
			t.Errorf("no part claims %s", strings.Join(stack, " > "))
		}
		for _, caller := range callers[stack[0]] {
			if !slices.Contains(stack, caller) {
				climb(append([]string{caller}, stack...))
			}
		}
	}
	for _, kernel := range kernels {
		climb([]string{kernel})
	}
	if len(kernels) == 0 {
		t.Error("found no kernel")
	}
}

// If a function is renamed, its time must not fall to "search" unnoticed.
func TestOrderingAndTheTableHaveTheirParts(t *testing.T) {
	var declared []string
	for _, file := range parseCore(t, "search") {
		for _, declaration := range file.Decls {
			if method, ok := declaration.(*ast.FuncDecl); ok && method.Recv != nil {
				declared = append(declared, "search."+nameOf(method.Recv.List[0].Type)+"."+method.Name.Name)
			}
		}
	}
	for part, methods := range map[Part]string{
		Ordering: "movePicker.next worker.scoreMoves pvs.updateHistory solverWorker.updateHistory",
		Table:    "table.probe table.store entry.givesCutoff pvs.probe pvs.transpositionCutoff pvs.acquire busySlot.release",
	} {
		for method := range strings.FieldsSeq(methods) {
			if name := "search." + method; !slices.Contains(declared, name) || partOf([]string{name}) != part {
				t.Errorf("%s is gone, or is not in the part %q", name, part)
			}
		}
	}
}

// nameOf returns the last name in a callee or in the type of a receiver.
func nameOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.StarExpr:
		return nameOf(e.X)
	case *ast.IndexExpr:
		return nameOf(e.X)
	}
	return ""
}
