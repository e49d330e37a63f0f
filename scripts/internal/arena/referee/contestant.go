package referee

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/entrant"
	"github.com/plybench/plybench/scripts/internal/programs/agent"
	"github.com/plybench/plybench/scripts/internal/programs/command"
	"github.com/plybench/plybench/scripts/internal/programs/engine"
	"github.com/plybench/plybench/scripts/internal/programs/program"
	"github.com/plybench/plybench/scripts/internal/programs/python"
	"github.com/plybench/plybench/scripts/internal/programs/source"
)

// Contestant is an entrant that has been seen to load.
type Contestant struct {
	entrant.Entrant
	// Warnings tell of what its user may not have meant.
	Warnings []string

	files source.Files
	// newRival is nil for a built-in player.
	newRival func() program.Rival
}

// Admit checks that an entrant's program loads, and leaves none of it running. The entrant must suit start.
func (r *Referee) Admit(ctx context.Context, e entrant.Entrant, start catalog.State) (*Contestant, error) {
	c := &Contestant{Entrant: e}
	var err error
	switch e.Kind {
	case entrant.BuiltIn:
	case entrant.Python:
		err = r.admitPython(ctx, c)
	case entrant.Engine:
		err = r.admitEngine(ctx, c, start)
	case entrant.Exec, entrant.Agent:
		err = r.admitCommand(c, start)
	}
	if r.Time > 0 && e.Time >= r.Time {
		c.Warnings = append(c.Warnings, fmt.Sprintf("%s thinks for %v, and a move over %v forfeits the game", e.Name, e.Time, r.Time))
	}
	return c, cmp.Or(ctx.Err(), err)
}

func (r *Referee) admitPython(ctx context.Context, c *Contestant) error {
	p, err := python.Open(ctx, &r.supervisor, python.Target{Path: c.Program, Class: c.Algo}, c.Interpreter, r.Memory)
	if err != nil {
		return err
	}
	p.Close()
	class := p.Classes[0]
	if len(p.Classes) > 1 {
		c.Warnings = append(c.Warnings, fmt.Sprintf("%s has %d players, so the first plays, %s; name another after a colon", c.Program, len(p.Classes), class.Name))
	}
	c.Algo, c.Depth = class.Name, cmp.Or(c.Depth, entrant.PythonDepth)
	if !class.TakesDepth {
		c.Depth = 0
	}
	c.files, c.newRival = p.Files(), func() program.Rival { return p.Twin() }
	return nil
}

func (r *Referee) admitEngine(ctx context.Context, c *Contestant, start catalog.State) error {
	e, err := engine.New(&r.supervisor, c.Program, c.Options, r.Memory)
	if err != nil {
		return err
	}
	err = e.Admit(ctx, program.Request{State: start, Method: c.Method})
	e.Close()
	c.files, c.newRival = e.Files(), func() program.Rival { return new(*e) }
	return err
}

func (r *Referee) admitCommand(c *Contestant, start catalog.State) error {
	t, err := command.Parse(c.Program)
	if err != nil {
		return err
	}
	c.files, c.newRival = t.Files(), func() program.Rival { return command.New(&r.supervisor, t, r.Memory) }
	if c.Kind == entrant.Agent {
		c.newRival = func() program.Rival { return agent.New(&r.supervisor, t, r.Memory) }
	}
	if chains := start.Game().Chains; chains != nil && start.Setup().Switches[chains.Switch] == chains.ByStep && !t.Uses("{chain}") {
		c.Warnings = append(c.Warnings, c.Name+" is asked again after a single step, but has no {chain} in its command to tell it which stone must go on; "+
			"a move of any other ends its turn, or forfeits if it may not stop")
	}
	return nil
}

// Edit returns a digest of the player's settings and files, which is the same on any machine.
func (c *Contestant) Edit() string {
	commandLine := c.Program
	if c.Kind == entrant.Python { // its folder may be moved
		commandLine = ""
	}
	digest := sha256.Sum256(fmt.Appendln(nil, c.Kind, c.Algo, c.Eval, c.Threads, c.TableBytes, c.Without, c.Depth, c.Time, c.Nodes,
		commandLine, c.Interpreter, c.Options, c.files.Digest()))
	return hex.EncodeToString(digest[:4])
}
