package series

import (
	"context"
	"time"

	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/results"
)

// SearchOnce searches the one position to a depth or, given a time, as deep as it can in that, up to any
// depth. The outcome has a stop only if there is no answer. stats asks for [runner.Sample.Stats].
func (e Entry) SearchOnce(ctx context.Context, depth int, thinking time.Duration, stats bool) (last Outcome, err error) {
	policy, d := Policy{To: depth, Stats: stats}, e.Deepenings()[0]
	if thinking == 0 || e.Program.Traits().TakesTime {
		policy.PastEnd, policy.MoveTime = true, thinking
		var limit time.Duration
		if thinking > 0 && !e.Program.Traits().FromCatalog { // it may stall, where ours are held to their time
			limit = referee.FarPast(thinking)
		}
		return policy.Search(ctx, d, depth, limit)
	}
	start := time.Now()
	policy.Allow = func(_ *Deepening, depth int) (time.Duration, *results.Stop) {
		const leastForAnAnswer = 10 * time.Second
		if depth == 1 {
			return max(thinking, leastForAnAnswer), nil
		}
		return thinking - time.Since(start), nil
	}
	policy.Keep = func(d *Deepening, o *Outcome) error {
		if o.Sampled() || o.Cutoff == 1 || Crashed(*o.Stop) {
			last, d.Done = *o, o.Proven
		}
		if last.Sampled() {
			last.Stop = nil
		}
		return nil
	}
	err = policy.Deepen(ctx, d)
	return last, err
}
