package contest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/pool"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// Tournament is a round robin or a gauntlet to play. It keeps no state but its results file, from which it works out what is left.
type Tournament struct {
	// Start is as it was given. Customary is under the rules that some entrants take for granted,
	// and is used unless the file was begun from Start.
	Start, Customary catalog.State
	Entries          []Entry
	// Games is how many each pairing plays.
	Games int
	Terms
	Shard Shard
}

// Check reports what is wrong with c as far as can be told without starting a program.
func (c Tournament) Check() error {
	if c.Start.Outcome() != game.Ongoing {
		return errors.New("the game is already over in the starting position")
	}
	var t results.Tournament
	for _, e := range c.Entries {
		t.Entrants = append(t.Entrants, results.Entry{Name: e.Name, Challenger: e.Challenger})
	}
	switch n := len(pairings(t)); {
	case n == 0:
		return errors.New("a tournament needs two entrants, and a gauntlet someone besides those of its first argument")
	case n*c.Games > MostGames:
		return fmt.Errorf("%s of %d games each are more than the limit of %d games", human.Plural(n, "pairing"), c.Games, MostGames)
	}
	return nil
}

// run is a tournament that is being played.
type run struct {
	Tournament
	// note is what the file is told of this run.
	note results.Tournament
	// contestants are in the order of the entrants, with nil for one that did not load.
	contestants []*referee.Contestant
}

// Run plays the games that file lacks, whose content is earlier, and adds each as it ends. It
// returns how many it played.
func (c Tournament) Run(ctx context.Context, file *resultfile.Journal, earlier *results.Set, meter *progress.Meter) (played int, err error) {
	c.Entries = withPublicNames(c.Entries, earlier)
	r := &run{Tournament: c}
	if err := r.join(ctx, earlier); err != nil {
		return 0, err
	}
	judge := referee.New(c.Limits)
	defer judge.Close()
	if err := r.admit(ctx, judge, meter); err != nil {
		return 0, err
	}
	tables, err := referee.Tables(c.Cores, slices.DeleteFunc(slices.Clone(r.contestants), func(c *referee.Contestant) bool { return c == nil })...)
	if err != nil {
		return 0, err
	}
	r.tellOfEdits(earlier, meter)
	left := r.remaining(bySlot(earlier.Bouts))
	if last := len(earlier.Tournaments) - 1; len(left) > 0 || last < 0 || !r.sameField(earlier.Tournaments[last]) {
		if err := file.Append(r.preamble()); err != nil {
			return 0, err
		}
	}
	err = judge.PlayAll(ctx, tables, r.fixtures(left), func(g referee.Game) error {
		played++
		meter.Count("games", played, len(left))
		return file.Append(r.lines(g))
	})
	return played, err
}

// join settles the conditions, which must be those of any games that the file has.
func (r *run) join(ctx context.Context, earlier *results.Set) (err error) {
	c := &r.Tournament
	r.note = results.Tournament{
		Games:      c.Games,
		Conditions: results.Conditions{Start: c.Start.Setup(), Time: c.Time, Memory: c.Memory, Seed: c.Seed, OpeningPlies: c.OpeningPlies, Clock: c.Clock},
	}
	if c.Book != nil {
		r.note.Book = c.Book.ID()
	}
	if len(earlier.Tournaments) == 0 && earlier.HasSeries() {
		return fmt.Errorf("%s holds results other than a tournament's; choose another file", earlier.Source())
	}
	if len(earlier.Tournaments) == 0 || checkAlike(earlier, r.note.Conditions) != nil {
		c.Start, r.note.Start = c.Customary, c.Customary.Setup()
	}
	if err := checkAlike(earlier, r.note.Conditions); err != nil {
		return fmt.Errorf("%w; carry on as before, or choose another file", err)
	}
	c.Book, err = c.Book.AsBook(ctx, c.Start)
	return err
}

// admit loads every entrant, and notes why where it cannot.
func (r *run) admit(ctx context.Context, judge *referee.Referee, meter *progress.Meter) error {
	r.contestants, r.note.Entrants = make([]*referee.Contestant, len(r.Entries)), make([]results.Entry, len(r.Entries))
	loading := pool.New().WithMaxGoroutines(cmp.Or(r.Cores, runtime.GOMAXPROCS(0)))
	misuses := make([]error, len(r.Entries))
	for i, e := range r.Entries {
		loading.Go(func() {
			r.note.Entrants[i] = results.Entry{Name: e.Name, Challenger: e.Challenger}
			var c *referee.Contestant
			err := cmp.Or(ctx.Err(), e.Problem)
			if err == nil {
				c, err = judge.Admit(ctx, e.Spec, r.Start)
			}
			if runner.IsMisuse(err) && e.Dir == "" { // nobody has named a submission wrongly
				misuses[i] = programs.BlamePlayer(e.Name, err)
			}
			if err != nil {
				cause, _ := runner.CauseOf(err)
				r.note.Entrants[i].Error = human.Printable(fmt.Sprintf("%.3000s", cause))
				return
			}
			r.contestants[i], r.note.Entrants[i].Edit = c, c.Edit()
		})
	}
	loading.Wait()
	if err := cmp.Or(ctx.Err(), cmp.Or(misuses...)); err != nil {
		return err
	}
	for i, e := range r.note.Entrants {
		if e.Error != "" {
			meter.Say("warning: %s does not load: %s", e.Name, e.Error)
			continue
		}
		for _, warning := range r.contestants[i].Warnings {
			meter.Say("warning: %s", human.Printable(warning))
		}
	}
	if len(pairings(r.note)) == 0 {
		return errors.New("too few entrants load for any game to be played")
	}
	return nil
}

func (r *run) sameField(other results.Tournament) bool {
	return other.Games == r.Games && slices.Equal(other.Entrants, r.note.Entrants)
}

// tellOfEdits names the entrants whose earlier games no longer count.
func (r *run) tellOfEdits(earlier *results.Set, meter *progress.Meter) {
	edits := map[string]string{}
	for _, b := range earlier.Bouts {
		edits[b.Players[0]], edits[b.Players[1]] = b.Edits[0], b.Edits[1]
	}
	for _, e := range r.note.Entrants {
		if was, played := edits[e.Name]; played && e.Error == "" && was != e.Edit {
			meter.Say("warning: %s has changed since it last played, so those games no longer count", e.Name)
		}
	}
}

// wanted is a game that is still to be played.
type wanted struct {
	pairing
	round int
}

// remaining goes an opening at a time, so that a tournament that is cut short has had most pairings.
func (r *run) remaining(played map[slot]*results.Bout) (left []wanted) {
	all := pairings(r.note)
	for first := 1; first <= r.Games; first += 2 {
		for _, p := range all {
			for round := first; round <= min(first+1, r.Games); round++ {
				if r.Shard.holds(p, round) && played[p.slot(r.note, round)] == nil {
					left = append(left, wanted{p, round})
				}
			}
		}
	}
	return left
}

func (r *run) fixtures(left []wanted) iter.Seq[referee.Fixture] {
	type draw struct {
		stream *positions.OpeningStream
		drawn  int
		last   catalog.State
	}
	return func(yield func(referee.Fixture) bool) {
		draws := map[pairing]*draw{}
		for _, w := range left {
			d := draws[w.pairing]
			if d == nil {
				d = &draw{stream: positions.NewOpeningStream(r.Start, r.Book, r.OpeningPlies, w.seed)}
				draws[w.pairing] = d
			}
			for ; d.drawn < (w.round+1)/2; d.drawn++ {
				d.last = d.stream.Next()
			}
			players := [2]*referee.Contestant{r.contestants[w.first], r.contestants[w.second]}
			if !yield(referee.Fixture{Start: d.last, Players: players, Number: w.round - 1, Seed: w.seed}) {
				return
			}
		}
	}
}

func (r *run) preamble() string {
	notes := []results.Note{{Tournament: &r.note}}
	for i := range r.note.Entrants {
		notes = append(notes, results.Note{Entry: &r.note.Entrants[i]})
	}
	return results.Preamble(results.Settings{}, "") + results.Lines(notes...)
}

// lines returns a game as a note, and each side's time for a move as a sample for benchstat.
func (r *run) lines(g referee.Game) (lines string) {
	before, position := r.Start.Ply(), ""
	if own := g.Start.Setup().Position; own != r.Start.Setup().Position {
		before, position = 0, own
	}
	bout := results.Bout{
		Round: g.Number + 1, Score: g.Score, Position: position, Moves: strings.Join(g.End.History()[before:], " "), Opening: g.Start.Ply() - before, Forfeit: g.Forfeit,
	}
	if g.Side() == game.Light {
		bout.Score = 1 - g.Score
	}
	for side := range bout.Players {
		who := side ^ int(g.Side())
		entry, effort := r.note.Entrants[slices.Index(r.contestants, g.Players[who])], g.Efforts[who]
		bout.Players[side], bout.Edits[side], bout.Efforts[side] = entry.Name, entry.Edit, effort
		if f := g.Forfeit; f != nil && f.Player == entry.Name { // the whole class will see it
			code := g.Players[who].Files()
			f.Detail, f.Stderr = code.Unquote(f.Detail), code.Unquote(f.Stderr)
		}
		if effort.Timed > 0 {
			name := results.MoveBase + "/" + r.note.Start.KeyPath() + "/player=" + results.NameKey(entry.Name) + "/edit=" + entry.Edit + results.Suffix()
			lines += results.ResultLine(name, effort.Timed, []bench.Metric{{Value: effort.Seconds() * 1e9, Unit: bench.UnitTime}})
		}
	}
	return results.Lines(results.Note{Bout: &bout}) + lines
}
