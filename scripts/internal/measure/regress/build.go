package regress

import (
	"bytes"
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

// build compiles the benchmarks of both sides, and pairs their functions.
func (s *session) build(ctx context.Context, trees [2]tree, root string) (contests []*contest, err error) {
	patterns := s.patterns(trees[treeSide].dir)
	var packages [2][]goPackage
	for _, side := range []int{treeSide, baseSide} {
		packages[side], err = s.list(ctx, trees[side], patterns...)
		if err != nil {
			return nil, err
		}
	}
	if err := checkPatterns(patterns, slices.Concat(packages[treeSide], packages[baseSide])); err != nil {
		return nil, err
	}
	byName := map[[2]string]*contest{}
	for _, side := range []int{treeSide, baseSide} {
		benchmarked := slices.DeleteFunc(packages[side], func(p goPackage) bool { return !p.mayHaveBenchmarks() })
		if side == baseSide {
			if err := s.checkIndependence(ctx, trees[side], benchmarked, root); err != nil {
				return nil, err
			}
		}
		for i, p := range benchmarked {
			b := &binary{tree: trees[side], goPackage: p, path: filepath.Join(s.scratch, fmt.Sprintf("bench-%d-%d.exe", side, i))}
			functions, err := s.compile(ctx, b)
			if err != nil {
				return nil, fmt.Errorf("cannot run %s in %s: %w", p.ImportPath, b.tree.name, err)
			}
			folder, _ := filepath.Rel(b.tree.dir, p.Dir) // the same on both sides, even if the module was renamed
			for _, function := range functions {
				id := [2]string{folder, function}
				if byName[id] == nil {
					byName[id] = &contest{function: function}
					contests = append(contests, byName[id])
				}
				byName[id].binaries[side] = b
			}
		}
	}
	return contests, s.checkShared(contests, trees, patterns)
}

// patterns makes absolute paths relative, so that each means the side that it is used on.
func (s *session) patterns(here string) []string {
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
			if relative, err := filepath.Rel(here, resolved); err == nil {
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
func (s *session) checkIndependence(ctx context.Context, base tree, benchmarked []goPackage, root string) error {
	if len(benchmarked) == 0 {
		return nil
	}
	args := []string{"-deps", "-test"}
	for _, p := range benchmarked {
		args = append(args, p.ImportPath)
	}
	used, err := s.list(ctx, base, args...)
	for _, p := range used {
		if dir, err := realPath(p.Dir); err == nil && p.Module.isLocal() && p.Dir != "" && isWithin(root, dir) && !isWithin(s.scratch, dir) {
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

// checkShared refuses at once what could only end with nothing to compare.
func (s *session) checkShared(contests []*contest, trees [2]tree, patterns []string) error {
	for _, side := range []int{treeSide, baseSide} {
		if !slices.ContainsFunc(contests, func(c *contest) bool { return c.binaries[side] != nil }) {
			return fmt.Errorf("%s has no benchmarks in %s that match %q", trees[side].name, strings.Join(patterns, " "), s.Bench)
		}
	}
	return nil
}
