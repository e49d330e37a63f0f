package haskell

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

// start runs the driver, and returns its lines about the entries. The dialogue must be closed.
func (p *project) start(ctx context.Context) (d *runner.Dialogue, listed []string, err error) {
	const patience = 10 * time.Second
	d, err = runner.Start(p.host.Supervisor, p.host.Job(p.driver))
	if err != nil {
		return nil, nil, err
	}
	_, err = d.Exchange(ctx, patience, "", func(line string) bool {
		if line != "" {
			listed = append(listed, line)
		}
		return line == ""
	})
	if err != nil {
		d.Close()
		return nil, nil, err
	}
	return d, listed, nil
}

// Search starts the driver afresh. Haskell keeps whatever it has worked out of a top-level value,
// such as a game tree, and that would make a later search in the same process look quicker than it is.
func (p *project) Search(ctx context.Context, r runner.Request) (runner.Sample, error) {
	position, err := describe(r.State, r.Depth)
	if err != nil {
		return runner.Sample{}, err
	}
	d, _, err := p.start(ctx)
	if err != nil {
		return runner.NotReady(ctx, err)
	}
	defer d.Close()
	entry, began, reply := slices.Index(p.entries, p.Traits().Search(r.Method.Algo).Name), time.Now(), ""
	_, err = d.Exchange(ctx, r.Limit, fmt.Sprintln(entry, r.Depth, position), func(line string) (found bool) {
		reply, found = strings.CutPrefix(line, "plybench: ")
		return found
	})
	if err != nil {
		return runner.SampleOf(ctx, err)
	}
	if d.SuspendedSince(began) { // its clock has run on through the pause
		return p.Search(ctx, r)
	}
	if message, failed := strings.CutPrefix(reply, "failed "); failed {
		return runner.Failed(errors.New(message)), nil
	}
	var took time.Duration
	var allocated float64
	if _, err := fmt.Sscanf(reply, "move %d %g ", &took, &allocated); err != nil {
		return runner.Failed(fmt.Errorf("it printed %.60q", reply)), nil
	}
	s := runner.Timed(took)
	s.Move, s.OwnTime = strings.Join(strings.Fields(reply)[3:], " "), true
	s.Warning = runner.NoCounts("the calls of a compiled search cannot be watched")
	s.Add(allocated, bench.UnitBytes)
	s.AddResident(d.Resident())
	return s, nil
}

// mostEarlier is the longest history that the course plays on from. With one more board it takes even a capture to draw.
const mostEarlier = 20

// describe returns a position as the driver takes it: the side, the board, the cells that any captor
// has stood on, and the boards that it would draw to repeat. The course leaves out the board from which
// a run of paikas began. Our referee counts it, so it is given too, unless that would bring the course's
// limit within the depth of the search.
func describe(state catalog.State, depth int) (string, error) {
	setup := state.Setup()
	setup.Moves = ""
	at, err := setup.Open()
	if err != nil {
		return "", err
	}
	var trail, earlier []string
	for _, step := range state.History() {
		next, err := at.Play(step)
		if err != nil {
			return "", err
		}
		cells := strings.TrimRight(step, "AW")
		from, to, moved := strings.Cut(cells, "-")
		if !at.InMidTurn() {
			trail = []string{from}
		}
		switch trail = slices.Insert(trail, 0, to); {
		case !moved || cells != step: // a pass or a capture
			earlier = nil
		case earlier == nil:
			earlier = []string{boardOf(next), boardOf(at)}
		default:
			earlier = slices.Insert(earlier, 0, boardOf(next))
		}
		at = next
	}
	if !state.InMidTurn() {
		trail = nil
	}
	if len(earlier) > 0 && len(earlier)+depth-1 > mostEarlier {
		earlier = earlier[:len(earlier)-1]
	}
	rows, side, _ := strings.Cut(state.Position(), " ")
	return fmt.Sprintf("%s %s /%s %s", side, rows, strings.Join(trail, "/"), strings.Join(earlier, " ")), nil
}

func boardOf(state catalog.State) string {
	rows, _, _ := strings.Cut(state.Position(), " ")
	return rows
}
