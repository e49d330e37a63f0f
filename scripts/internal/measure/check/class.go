package check

import (
	"context"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/programs/submissions"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// Marker checks the submissions of a class, from any goroutine.
type Marker struct {
	Options
	// Plan names the board. A game that it leaves open is each player's own.
	Plan catalog.Plan
	// Memory is the limit on one submission.
	Memory int64

	// choices has a function for each board and depth, so that the whole class gets the same positions, which are chosen once.
	choices sync.Map
}

// Edit changes with whatever could change the mark of a submission.
func (m *Marker) Edit(s *submissions.Submission) string {
	return results.Digest(s.Digest, s.Program, s.Interpreter, s.Confined, m.Plan, m.Depths, m.Limit, m.Time, m.Memory, machine.Build())
}

// Mark checks each search of a submission. Whatever is wrong with that is in the mark.
func (m *Marker) Mark(ctx context.Context, s *submissions.Submission) (results.Mark, error) {
	host := programs.Host{Memory: m.Memory}
	defer host.Close()
	mark := results.Mark{Name: s.Name, ID: s.ID, Edit: m.Edit(s), Players: []results.CheckedPlayer{}}
	program, err := s.Open(ctx, &host)
	var entries []series.Entry
	if err == nil {
		entries, err = series.Plan{Plan: m.Plan}.Entries(ctx, program)
	}
	if mark.Loaded, mark.Remarks = err == nil, s.Remarks; err != nil {
		mark.Error = human.Printable(fmt.Sprintf("%.3000s", s.AsHandedIn(err.Error())))
		return mark, ctx.Err()
	}
	if remark := program.Traits().Remark; remark != "" {
		mark.Remarks = append(mark.Remarks, s.AsHandedIn(remark))
	}
	all := program.Traits().Searches
	for _, entry := range entries {
		found, err := m.checkOne(ctx, &host, entry, submissions.Entered(all))
		if err != nil {
			return mark, err
		}
		for i, f := range found.Faults {
			found.Faults[i].Command = s.AsHandedIn(f.Command)
		}
		mark.Players = append(mark.Players, found)
	}
	// The one that would play in a tournament stands for the submission.
	first := slices.IndexFunc(mark.Players, func(p results.CheckedPlayer) bool { return p.Name == submissions.Entered(all).Name })
	mark.Players[0], mark.Players[first] = mark.Players[first], mark.Players[0]
	return mark, nil
}

// checkOne holds the search that is entered to any minimax beside it, unless they are plainly not meant to be equals.
func (m *Marker) checkOne(ctx context.Context, host *programs.Host, entry series.Entry, entered runner.Search) (found results.CheckedPlayer, err error) {
	o, all, unlike := m.Options, entry.Program.Traits().Searches, ""
	o.choose, o.anyTie = m.chooseOnce, true
	if i := slices.IndexFunc(all, func(s runner.Search) bool { return !s.Prunes && s.Recurs && !s.NoDepth }); i >= 0 && entered.Prunes && entry.Method.Algo == entered.Name {
		plain := entry.Program.Spec
		if plain.Program = all[i].Program; all[i].Choices != entered.Choices {
			unlike = fmt.Sprintf("%s, as %s has another evaluation or order of moves", results.Differs, all[i].Name)
		} else if o.Against, err = host.Open(ctx, plain); err != nil {
			unlike = fmt.Sprintf("%s, as %s did not load again", results.Differs, all[i].Name)
		}
	}
	quiet := progress.Start(io.Discard)
	defer quiet.Stop()
	found.Name = entry.Method.Algo
	if found.PlayCheck, err = Moves(ctx, entry, o, quiet); err != nil {
		return found, err
	}
	if unlike != "" {
		found.NotChecked = append(found.NotChecked, unlike)
	}
	found.Cost, err = m.costOf(ctx, entry)
	return found, err
}

func (m *Marker) chooseOnce(o oracle, ctx context.Context, start catalog.State, depth int) choice {
	chosen, _ := m.choices.LoadOrStore(fmt.Sprint(start.Setup().KeyPath(), depth), sync.OnceValue(func() choice { return o.choose(ctx, start, depth) }))
	c := chosen.(func() choice)()
	c.single, c.endings = slices.Clip(c.single), slices.Clip(c.endings) // each check adds its own
	return c
}

// costOf has a search and our minimax search the same position, from early in a game and past any opening that is played by rote.
func (m *Marker) costOf(ctx context.Context, entry series.Entry) (*results.SearchCost, error) {
	const parts = 2
	state := entry.State
	if set, err := positions.Generate(ctx, state, parts, 1); err == nil && m.Plan.Start.Position+m.Plan.Start.Moves == "" { // a tiny board has too few
		state, _ = set.Open(0) // it has just been played
	}
	var counts [2]results.Counts
	for i, e := range []series.Entry{entry.From(state), series.Of(new(programs.Host).Catalog(), state, catalog.Method{Algo: catalog.Textbook(search.WholeTree)})} {
		if s, err := e.Program.Search(ctx, e.Request(m.Depths[0], m.Limit)); err == nil && s.Finished() {
			counts[i] = results.Counts{Nodes: s.Nodes(), Expanded: s.Value(bench.UnitExpanded), Peak: s.Value(bench.UnitPeak), Seconds: s.Seconds()}
		}
	}
	return &results.SearchCost{Position: state.Position(), Depth: m.Depths[0], Counts: counts[0], Minimax: counts[1]}, ctx.Err()
}
