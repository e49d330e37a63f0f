package regress

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/plybench/plybench/scripts/internal/results"
)

var functionName = regexp.MustCompile(`^Benchmark[\pL\pN_]*$`)

// goPackage is what "go list" says of a package.
type goPackage struct {
	ImportPath, Dir           string
	Match                     []string
	TestGoFiles, XTestGoFiles []string
	Module                    *goModule
	Error                     *struct{ Err string }
}

type goModule struct {
	Path, Version string
	Replace       *goModule
}

// isLocal tells a module that is built from a folder of the user's from one that was downloaded.
func (m *goModule) isLocal() bool {
	return m != nil && (m.Version == "" || m.Replace != nil && m.Replace.Version == "")
}

// buildBoth refuses at once what could only end with nothing to compare.
func (s *session) buildBoth(ctx context.Context, trees [2]tree) (sides [2][]*function, err error) {
	var packages [2][]goPackage
	for _, side := range []int{treeSide, baseSide} {
		if packages[side], err = s.list(ctx, trees[side], s.patterns()...); err != nil {
			return sides, err
		}
	}
	if err := checkPatterns(s.patterns(), slices.Concat(packages[treeSide], packages[baseSide])); err != nil {
		return sides, err
	}
	for _, side := range []int{treeSide, baseSide} {
		if sides[side], err = s.compileAll(ctx, trees[side], packages[side]); err != nil {
			return sides, err
		}
		if sides[side] == nil {
			return sides, fmt.Errorf("%s has no benchmarks in %s that match %q", trees[side].name, strings.Join(s.patterns(), " "), s.Bench)
		}
	}
	return sides, nil
}

// compileAll returns the benchmark functions of all the packages that build, and the error of the first that does not.
func (s *session) compileAll(ctx context.Context, t tree, packages []goPackage) (all []*function, first error) {
	packages = slices.DeleteFunc(packages, func(p goPackage) bool { return !p.mayHaveBenchmarks() })
	if err := s.checkIndependence(ctx, t, packages); err != nil {
		return nil, err
	}
	for i, p := range packages {
		b := &binary{tree: t, goPackage: p, path: filepath.Join(s.scratch, fmt.Sprintf("bench-%s-%d.exe", filepath.Base(t.mirror), i))}
		names, err := s.compile(ctx, b)
		if err != nil {
			first = cmp.Or(first, fmt.Errorf("cannot run %s in %s: %w", p.ImportPath, t.name, err))
		}
		folder, _ := filepath.Rel(t.dir, p.Dir) // the same in every tree, even if the module was renamed
		for _, name := range names {
			all = append(all, &function{b, folder, name})
		}
	}
	return all, first
}

// patterns makes absolute paths relative, so that each means the side that it is used on.
func (s *session) patterns() []string {
	if len(s.Packages) == 0 {
		return []string{"./..."}
	}
	patterns := slices.Clone(s.Packages)
	for i, pattern := range patterns {
		if !filepath.IsAbs(pattern) && !strings.HasPrefix(pattern, ".") {
			continue
		}
		folder := strings.TrimSuffix(pattern, "/...")
		if resolved, err := realPath(folder); err == nil {
			if relative, err := filepath.Rel(s.here, resolved); err == nil {
				patterns[i] = "./" + filepath.ToSlash(relative) + strings.TrimPrefix(pattern, folder)
			}
		}
	}
	return patterns
}

// noVCS keeps the go command from running "git status", which may rewrite the user's index.
const noVCS = "-buildvcs=false"

func (s *session) list(ctx context.Context, t tree, args ...string) (packages []goPackage, err error) {
	command := []string{"go", "list", "-e", noVCS, "-json=ImportPath,Dir,Match,TestGoFiles,XTestGoFiles,Module,Error"}
	out, err := s.output(ctx, t.dir, t.env, append(command, args...)...)
	for decoder := json.NewDecoder(bytes.NewReader(out)); err == nil && decoder.More(); {
		var p goPackage
		err = decoder.Decode(&p)
		packages = append(packages, p)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot list the packages of %s: %w", t.name, err)
	}
	return packages, nil
}

// checkPatterns refuses a pattern that neither side has a package for, as it is likely misspelt.
func checkPatterns(patterns []string, packages []goPackage) error {
	for _, pattern := range patterns {
		found, why := false, ""
		for _, p := range packages {
			switch {
			case !slices.ContainsFunc(p.Match, func(m string) bool { return filepath.Clean(m) == filepath.Clean(pattern) }):
			case p.Module != nil || p.Error == nil:
				found = true
			case why == "":
				why = ": " + p.Error.Err
			}
		}
		if !found {
			return fmt.Errorf("%s matches no package%s", pattern, why)
		}
	}
	return nil
}

// mayHaveBenchmarks spares most packages a build.
func (p goPackage) mayHaveBenchmarks() bool {
	return slices.ContainsFunc(slices.Concat(p.TestGoFiles, p.XTestGoFiles), func(name string) bool {
		source, err := os.ReadFile(filepath.Join(p.Dir, name))
		return err != nil || bytes.Contains(source, []byte(results.BenchmarkPrefix))
	})
}

// checkIndependence refuses a base that would be built from files of the working tree,
// which would time the new code against itself.
func (s *session) checkIndependence(ctx context.Context, base tree, benchmarked []goPackage) error {
	if len(benchmarked) == 0 || base.mirror == "" {
		return nil
	}
	args := []string{"-deps", "-test"}
	for _, p := range benchmarked {
		args = append(args, p.ImportPath)
	}
	used, err := s.list(ctx, base, args...)
	for _, p := range used {
		if dir, err := realPath(p.Dir); err == nil && p.Module.isLocal() && p.Dir != "" && isWithin(s.root, dir) && !isWithin(s.scratch, dir) {
			return fmt.Errorf("%s would be built with %s from the working tree, through a replace, a go.work or a link; make that path relative", base.name, dir)
		}
	}
	return err
}

// compile builds a test binary, and returns its benchmark functions that were asked for.
func (s *session) compile(ctx context.Context, b *binary) (functions []string, err error) {
	// No -trimpath: a benchmark may find its files through runtime.Caller.
	if _, err := s.output(ctx, b.tree.dir, b.tree.env, "go", "test", "-c", "-vet=off", noVCS, "-o", b.path, b.ImportPath); err != nil {
		return nil, err
	}
	list := []string{b.path, "-test.list=^" + results.BenchmarkPrefix}
	out, err := s.output(ctx, b.Dir, b.tree.env, list...)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(out)) {
		if name := strings.TrimSpace(line); functionName.MatchString(name) && s.pattern.narrowedTo(name) != "" {
			functions = append(functions, name)
		}
	}
	if len(functions) > 0 && len(s.TestFlags) > 0 {
		if _, err := s.output(ctx, b.Dir, b.tree.env, append(list, s.TestFlags...)...); err != nil {
			return nil, fmt.Errorf("its tests do not take %q; those of go test are written as -test.short", s.TestFlags)
		}
	}
	return functions, nil
}
