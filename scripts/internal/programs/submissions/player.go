package submissions

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// playerFile is the usual name, which is tried first.
const playerFile = "player.py"

// mostTried is how many of a submission's files are imported in looking for its player.
const mostTried = 12

// candidate is a file or a project that may be the player.
type candidate struct {
	name    string
	program *programs.Program
	err     error
	merit   merit
}

// merit is how likely a candidate is to be what its author has handed in.
type merit int

const (
	noPlayer merit = iota
	// opponent is a player with no search, such as one that came with the rules. A template at least takes a depth.
	opponent
	template
	// broken looks like a search, and does not load. Nothing less may be marked in its place.
	broken
	searches
	prunes
)

var looksLikeSearch = regexp.MustCompile(`(?i)mini_?max|negamax|alpha|depth|lookahead`)

// Open finds the submission's player by importing its files. It sets the player's Spec, and returns the program.
func (s *Submission) Open(ctx context.Context, host *programs.Host) (*programs.Program, error) {
	if s.Problem != nil {
		return nil, s.Problem
	}
	var tried []candidate
	for _, name := range s.candidates() {
		c := s.try(ctx, host, name)
		if tried = append(tried, c); c.merit >= broken && strings.EqualFold(path.Base(name), playerFile) {
			break
		}
	}
	if len(tried) == 0 {
		return nil, errors.New(strings.TrimSuffix(fmt.Sprintf("it has no Python file or notebook with a function in it, only %.200s", human.List(s.own)), ", only "))
	}
	best := slices.MaxFunc(tried, func(a, b candidate) int { return cmp.Compare(a.merit, b.merit) })
	if best.err != nil {
		cause, _ := runner.CauseOf(best.err)
		return nil, errors.New(s.AsHandedIn(cause))
	}
	for _, c := range tried {
		if c.name != best.name && c.merit >= broken {
			s.remark("plybench takes %s, and not %s", shown(best.name), shown(c.name))
		}
	}
	s.Spec = best.program.Spec
	if one, is := best.program.Runner.(runner.OneGame); is {
		s.Game, _ = one.UsualGame(ctx, true) // only an engine can fail to say
	}
	return best.program, ctx.Err()
}

// candidates has the likeliest first.
func (s *Submission) candidates() (names []string) {
	for _, name := range s.own {
		if project := path.Dir(path.Dir(name)); programs.IsProject(filepath.Join(s.Dir, project)) {
			return []string{project}
		}
		if isPython(name) && (s.matches(name, definition) || strings.EqualFold(path.Base(name), playerFile)) {
			names = append(names, name)
		}
	}
	rank := func(name string) int {
		base := strings.ToLower(path.Base(name))
		return slices.Index([]bool{base == playerFile, !slices.Contains(courseFiles, base) && s.matches(name, looksLikeSearch), true}, true)
	}
	slices.SortFunc(names, func(a, b string) int {
		return cmp.Or(rank(a)-rank(b), strings.Count(a, "/")-strings.Count(b, "/"), len(a)-len(b), strings.Compare(a, b))
	})
	return names[:min(len(names), mostTried)]
}

var definition = regexp.MustCompile(`\b(?:def|class) `)

func (s *Submission) matches(name string, pattern *regexp.Regexp) bool {
	text, _ := os.ReadFile(filepath.Join(s.Dir, name)) // it has just been written
	return pattern.Match(text)
}

func (s *Submission) try(ctx context.Context, host *programs.Host, name string) (c candidate) {
	spec := programs.Beside(s.Spec, filepath.Join(s.Dir, name)+s.class)
	spec.Name, spec.Style, spec.Home = s.Name, s.Style, s.Home
	c.name = name
	if c.program, c.err = host.Open(ctx, spec); c.err != nil {
		_, fails := runner.CauseOf(c.err)
		c.merit = lo.Ternary(fails && (s.matches(name, looksLikeSearch) || strings.EqualFold(path.Base(name), playerFile)), broken, noPlayer)
		return c
	}
	c.program.Close()
	for _, search := range c.program.Traits().Searches {
		reached := []bool{true, !search.NoDepth, false, search.Recurs, search.Recurs && search.Prunes}
		c.merit = max(c.merit, opponent+merit(lo.LastIndexOf(reached, true)))
	}
	return c
}

// Enter settles on one of the searches of an open submission, for a tournament: its alpha-beta, if it has one.
func (s *Submission) Enter(program *programs.Program) {
	all := program.Traits().Searches
	entered := Entered(all)
	if s.Program = entered.Program; len(all) > 1 {
		s.remark("of its players %s, it enters %s", human.List(lo.Map(all, func(s runner.Search, _ int) string { return s.Name })), entered.Name)
	}
}

// Entered returns the first search that prunes, or else the first.
func Entered(all []runner.Search) runner.Search {
	return all[max(0, slices.IndexFunc(all, func(s runner.Search) bool { return s.Prunes }))]
}

// AsHandedIn takes the folders out of the paths of a submission's files in some text, since the student has none of them.
func (s *Submission) AsHandedIn(text string) string {
	for _, name := range s.own {
		if isPython(name) {
			text = strings.ReplaceAll(text, filepath.Join(s.Dir, name), path.Base(name))
		}
	}
	return strings.ReplaceAll(text, s.Dir, ".")
}

func shown(name string) string { return strings.ReplaceAll(name, ".zip.d/", ".zip/") }
