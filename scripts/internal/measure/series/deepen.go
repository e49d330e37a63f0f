package series

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Deepening is one search of one position as it goes to rising depths, and what is known of it so far.
type Deepening struct {
	*Entry
	// Position is its number in the entry's set, from 1, or 0 if there is no set.
	Position int
	forecast.Evidence
	// Done says that it is to go no deeper, though the search itself has met no stop.
	Done bool
}

// Deepenings returns one for each position of e.
func (e *Entry) Deepenings() []*Deepening {
	if e.Set == nil {
		return []*Deepening{{Entry: e}}
	}
	all := make([]*Deepening, len(e.Set.Lines))
	for i := range all {
		all[i] = &Deepening{Entry: e, Position: i + 1}
	}
	return all
}

// Alone returns the entry of just this position.
func (d *Deepening) Alone() (Entry, error) {
	if d.Position == 0 {
		return *d.Entry, nil
	}
	return d.At(d.Position - 1)
}

// Open reports whether d is to go deeper.
func (d *Deepening) Open() bool { return d.Stop == nil && !d.Done }

// Samples returns the seconds of each that was taken at a depth.
func (d *Deepening) Samples(depth int) []float64 {
	if i := slices.IndexFunc(d.Measured, func(m forecast.Measurement) bool { return m.Depth == depth }); i >= 0 {
		return d.Measured[i].Seconds
	}
	return nil
}

// Take adds an outcome to what is known.
func (d *Deepening) Take(o Outcome) {
	if o.Sampled() {
		d.Add(forecast.MeasurementOf(o.Cutoff, []float64{o.Seconds()}, o.Value))
	}
	d.Stop = cmp.Or(o.Stop, d.Stop)
}

// Policy says how to deepen. A sweep, a probe and a confirmation differ only in this.
type Policy struct {
	// From is the first depth and Step the plies to the next, each 1 by default. To is the last, if there is one.
	From, Step, To int
	// These are as in each [runner.Request].
	Isolate, Stats   bool
	Repeat, MoveTime time.Duration
	// PastEnd goes on to deeper cutoffs even if they will do the same work.
	PastEnd bool

	// Allow returns the limit on a search, or else a stop that takes its place. With neither, the position is done.
	Allow func(d *Deepening, depth int) (limit time.Duration, stop *results.Stop)
	// Keep, if set, is given each outcome before it is taken, and may change it.
	Keep func(d *Deepening, o *Outcome) error
	// Turns, if set, chooses the order in which the positions are visited at a depth.
	Turns func(depth int, visit func(*Deepening) error) error
}

// Deepen is the deepening loop. It takes all the positions through one depth before the next, so that they are
// measured in the same conditions, until each has stopped. It passes over the depths that are already known.
func (p Policy) Deepen(ctx context.Context, all ...*Deepening) error {
	if p.Turns == nil {
		p.Turns = func(_ int, visit func(*Deepening) error) (err error) {
			for i := 0; i < len(all) && err == nil; i++ {
				err = visit(all[i])
			}
			return err
		}
	}
	for depth := max(p.From, 1); depth <= cmp.Or(p.To, search.MaxDepth) && slices.ContainsFunc(all, (*Deepening).Open); depth = p.After(depth) {
		if err := p.Turns(depth, func(d *Deepening) error { return p.visit(ctx, d, depth) }); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// After returns the next depth. It takes a shorter step where the usual one would pass the last.
func (p Policy) After(depth int) int {
	next := depth + max(p.Step, 1)
	if depth < p.To {
		return min(next, p.To)
	}
	return next
}

func (p Policy) visit(ctx context.Context, d *Deepening, depth int) (err error) {
	if !d.Open() || d.Samples(depth) != nil {
		return nil
	}
	limit, stop := p.Allow(d, depth)
	if d.Done = limit <= 0 && stop == nil; d.Done {
		return nil
	}
	o := Outcome{Cutoff: depth, Stop: stop}
	if stop == nil {
		o, err = p.Search(ctx, d, depth, limit)
	}
	if err == nil && p.Keep != nil {
		err = p.Keep(d, &o)
	}
	if err == nil {
		d.Take(o)
	}
	return err
}

// Search searches a position once, and leaves it to the caller to take the outcome.
func (p Policy) Search(ctx context.Context, d *Deepening, depth int, limit time.Duration) (o Outcome, err error) {
	alone, err := d.Alone()
	if err != nil {
		return o, err
	}
	r := alone.Request(depth, limit)
	r.Isolate, r.Repeat, r.OneOfMany = p.Isolate, p.Repeat, d.Position > 0
	r.Stats, r.MoveTime = p.Stats, p.MoveTime
	if r.OneOfMany { // the positions of a set average each other's noise away
		r.Repeat = max(p.Repeat/30, p.Repeat/time.Duration(len(d.Set.Lines)))
	}
	o = Outcome{Cutoff: depth}
	if o.Sample, err = d.Program.Search(ctx, r); err != nil {
		return o, err
	}
	if o.Finished() && p.MoveTime == 0 && o.Depth > 0 && o.Depth < depth && !o.Proven {
		o.Fault, o.Detail = runner.Capped, fmt.Sprintf("%s, and searched only to depth %d", capsDepth, o.Depth)
	}
	if !o.Finished() {
		o.Stop = o.stopOfFault(cmp.Or(limit, p.MoveTime), d.Program.Memory)
	} else if !p.PastEnd && d.Samples(depth) == nil {
		o.Stop = alone.completeness(ctx, o, d.Measured)
	}
	return o, nil
}
