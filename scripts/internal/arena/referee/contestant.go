package referee

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/programs/source"
)

// Contestant is a player that has been seen to load.
type Contestant struct {
	runner.Spec
	// Warnings tell of what its user may not have meant.
	Warnings []string

	runner runner.Runner
}

// Admit checks that a player loads and can play from start, and leaves none of it running.
// A [runner.Misuse] is an error in how it was named, or says that it plays another game.
func (r *Referee) Admit(ctx context.Context, spec runner.Spec, start catalog.State) (*Contestant, error) {
	p, err := r.host.Open(ctx, spec)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	c, traits := &Contestant{Spec: spec, runner: p.Runner}, p.Traits()
	c.Depth = cmp.Or(c.Depth, spec.Kind.Depth)
	if first := traits.Search(""); first.Name != "" {
		c.Algo = first.Name
		if first.NoDepth {
			c.Depth = 0
		}
	}
	for _, warning := range []string{traits.Remark, p.FirstOfSeveral()} {
		if warning != "" {
			c.Warnings = append(c.Warnings, warning)
		}
	}
	if chains := start.Game().Chains; chains != nil && start.Setup().Switches[chains.Switch] == chains.ByStep && !traits.TakesMidTurn {
		c.Warnings = append(c.Warnings, c.Name+" is asked again after a single step, but has no {chain} in its command to tell it which stone must go on; "+
			"a move of any other ends its turn, or forfeits if it may not stop")
	}
	if r.Time > 0 && c.Time >= r.Time {
		c.Warnings = append(c.Warnings, fmt.Sprintf("%s thinks for %v, and a move over %v forfeits the game", c.Name, c.Time, r.Time))
	}
	request := r.requestOf(c)
	request.State = start
	err = p.Admit(ctx, request)
	return c, cmp.Or(ctx.Err(), err)
}

// Seat readies a contestant to play.
func (r *Referee) Seat(c *Contestant) *Seat {
	return &Seat{Runner: c.runner.Twin(), Request: r.requestOf(c), Memory: r.Memory}
}

func (r *Referee) requestOf(c *Contestant) runner.Request {
	limit := r.Time
	switch far := FarPast(c.Time); {
	case c.Time > 0:
		limit = min(cmp.Or(limit, far), far)
	case !c.runner.Traits().FromCatalog && r.Clock.Base == 0:
		limit = cmp.Or(limit, r.Stall)
	}
	return runner.Request{InMatch: true, Method: c.Method, Depth: c.Depth, MoveTime: c.Time, MaxNodes: c.Nodes, Limit: limit}
}

// Files returns those that the player is made of.
func (c *Contestant) Files() source.Files { return c.runner.Files() }

// Edit returns a digest of the player's settings and files, which is the same on any machine.
func (c *Contestant) Edit() string {
	commandLine := c.Program
	if c.Kind.Read != nil { // it is a file, whose folder may be moved
		commandLine = ""
	}
	digest := sha256.Sum256(fmt.Appendln(nil, c.Kind.Word, c.Algo, c.Eval, c.Threads, c.TableBytes, c.Without, c.Depth, c.Time, c.Nodes,
		commandLine, c.Interpreter, c.Options, c.Files().Digest()))
	return hex.EncodeToString(digest[:4])
}
