package regress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/plybench/plybench/scripts/internal/analyse/gate"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/sys/files"
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// History is a run of commits to measure, from the Base of its Config. Its Spend is for each two that are compared.
type History struct {
	Config
	To        string
	Threshold float64
	// Out is the folder that keeps the samples, and Writer writes them.
	Out    string
	Writer *files.Writer
}

// store has the samples of each commit and of each comparison in files, and takes any that it lacks.
type store struct {
	*session
	writer  *files.Writer
	dir     string
	commits []gate.Commit
	built   map[int][]*function
}

// Run finds the steps.
func (h History) Run(ctx context.Context, meter *progress.Meter) (*gate.History, error) {
	return within(ctx, h.Config, meter, func(s *session) (*gate.History, error) {
		commits, err := s.firstParents(ctx, h.To)
		if err != nil {
			return nil, err
		}
		s.forgiving = true
		folder, _ := filepath.Rel(s.root, s.here) // it lies within
		settings := results.Digest(folder, s.patterns(), s.Bench, s.TestFlags, s.Spend, s.Turn, results.Suffix())
		st := store{s, h.Writer, filepath.Join(h.Out, "samples-"+settings), commits, map[int][]*function{}}
		var visited []int
		for at := range commits {
			if _, err := os.Stat(st.path(".txt", at)); err == nil {
				visited = append(visited, at)
			}
		}
		found, err := (&bisection{commits: commits, threshold: h.Threshold, visit: st.visit, compare: st.compare}).run(ctx, visited)
		if err != nil {
			return nil, err
		}
		if found.Built = len(st.built); len(found.Timelines) == 0 {
			if found.Measured == 0 { // the cause is likely the command's or the machine's, so nothing is held against the commits
				err = os.RemoveAll(st.dir)
			}
			last := found.Skipped[len(found.Skipped)-1]
			return nil, errors.Join(fmt.Errorf("no two commits share a benchmark in %s that matches %q; in %s, %s", strings.Join(s.patterns(), " "), s.Bench, last.Short(), last.Why), err)
		}
		return found, nil
	})
}

// firstParents returns the commits from the base to another, along the branch that others were merged into.
func (s *session) firstParents(ctx context.Context, to string) (commits []gate.Commit, err error) {
	first, errFirst := s.commitOf(ctx, "--from", s.Base)
	last, errLast := s.commitOf(ctx, "--to", to)
	if err := cmp.Or(errFirst, errLast); err != nil {
		return nil, err
	}
	if _, err := s.line(ctx, s.here, "git", "merge-base", "--is-ancestor", first, last); err != nil || first == last {
		return nil, fmt.Errorf("--from %s must come before %s, on the way to it", s.Base, to)
	}
	for _, revisions := range []string{"--max-count=1 " + first, "--reverse --first-parent " + first + ".." + last} {
		log, err := s.line(ctx, s.here, strings.Fields("git log --no-show-signature --format=%H%x20%s "+revisions+" --")...)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(log) {
			hash, subject, _ := strings.Cut(strings.TrimSpace(line), " ")
			commits = append(commits, gate.Commit{Hash: hash, Subject: human.Printable(subject)})
		}
	}
	return commits, nil
}

func (st store) path(suffix string, commits ...int) string {
	var hashes []string
	for _, at := range commits {
		hashes = append(hashes, fmt.Sprintf("%.12s", st.commits[at].Hash))
	}
	return filepath.Join(st.dir, strings.Join(hashes, "-")+suffix)
}

// skipMark starts the line of a commit's file that says why some benchmarks are missing.
const skipMark = "# skipped: "

// transient matches a failure that says nothing of a commit.
var transient = regexp.MustCompile(`dial tcp|no space left|signal: killed`)

func (st store) visit(ctx context.Context, at int) (set *results.Set, problem string, err error) {
	data, missing := os.ReadFile(st.path(".txt", at))
	text := string(data)
	if missing != nil {
		functions, why := st.build(ctx, at)
		pool := results.NewSet()
		for _, c := range contestsOf([2][]*function{functions}) {
			err = cmp.Or(err, st.takeTurn(ctx, c, baseSide, pool))
			why = cmp.Or(why, c.failure)
		}
		if text = samplesOf(pool); why != nil {
			text = skipMark + human.Printable(fmt.Sprintf("%.300s", human.WithoutPaths(why.Error()))) + "\n" + text
		}
		if why != nil && transient.MatchString(why.Error()) {
			err = cmp.Or(err, fmt.Errorf("%s: %w", st.commits[at].Short(), why))
		}
		if err = cmp.Or(ctx.Err(), err); err == nil {
			err = st.writer.Write(st.path(".txt", at), []byte(text))
		}
	}
	if rest, skipped := strings.CutPrefix(text, skipMark); skipped {
		problem, text, _ = strings.Cut(rest, "\n")
	}
	set, errRead := readSamples(text, st.path(".txt", at))
	return set, problem, cmp.Or(err, errRead)
}

// build returns the functions that could be built, and the first reason why any could not.
func (st store) build(ctx context.Context, at int) (functions []*function, why error) {
	if functions, done := st.built[at]; done {
		return functions, nil
	}
	c := st.commits[at]
	st.meter.Elapsed(fmt.Sprintf("building %s, %s", c.Short(), c.Subject))
	t, why := st.checkOut(ctx, c.Short(), c.Hash)
	var packages []goPackage
	if why == nil {
		packages, why = st.list(ctx, t, st.patterns()...)
	}
	if why == nil {
		functions, why = st.compileAll(ctx, t, packages)
	}
	st.built[at] = functions
	return functions, why
}

func (st store) compare(ctx context.Context, from, to int) (sets [2]*results.Set, err error) {
	paths := [2]string{st.path(".old.txt", from, to), st.path(".new.txt", from, to)}
	before, errBefore := os.ReadFile(paths[0])
	after, errAfter := os.ReadFile(paths[1])
	texts := [2]string{string(before), string(after)}
	if errBefore != nil || errAfter != nil {
		older, errOlder := st.build(ctx, from)
		newer, errNewer := st.build(ctx, to)
		if older == nil || newer == nil { // it was built when it was visited
			return sets, fmt.Errorf("%s or %s no longer builds: %w", st.commits[from].Short(), st.commits[to].Short(), cmp.Or(errOlder, errNewer, results.ErrNoResults))
		}
		if texts, err = st.inTurns(ctx, st.commits[from].Short()+" and "+st.commits[to].Short(), contestsOf([2][]*function{older, newer})); err != nil {
			return sets, err
		}
		_ = os.Remove(paths[0]) // half of a comparison is of no use
		err = cmp.Or(st.writer.Write(paths[0], []byte(texts[0])), st.writer.Write(paths[1], []byte(texts[1])))
	}
	sets[0], errBefore = readSamples(texts[0], paths[0])
	sets[1], errAfter = readSamples(texts[1], paths[1])
	return sets, cmp.Or(err, errBefore, errAfter)
}

func readSamples(text, name string) (*results.Set, error) {
	if text == "" {
		return results.NewSet(), nil
	}
	return resultfile.Read(strings.NewReader(text), name)
}
