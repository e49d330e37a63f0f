package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"

	"github.com/plybench/plybench/core/search"
)

// programs are the two that are compared.
type programs struct {
	ours, theirs string
	// theirSeconds is the time of the C program's last search, by game.
	theirSeconds map[string]float64
}

type outcome struct {
	Value, Depth  int
	Nodes, Leaves uint64
	Seconds       float64
}

func (o outcome) speed() float64 { return float64(o.Nodes) / o.Seconds }

func output(program string, args ...string) ([]byte, error) {
	cmd := exec.Command(program, args...)
	cmd.Stderr = os.Stderr
	return cmd.Output()
}

// built is how the C program has each game: the moves to its position, and whether its alpha-beta
// takes the moves in another order than ours.
var built = map[string]struct {
	moves    string
	ownOrder bool
}{"konane": {moves: "d5 e5"}, "fanorona": {ownOrder: true}}

func (p *programs) run(game, algo string, flags ...string) (o outcome, err error) {
	args := []string{"search", "--algo", algo}
	if algo == "perft" {
		args = []string{"perft"}
	}
	if !slices.Contains(flags, "--moves") {
		args = append(args, "--moves", built[game].moves)
	}
	args = append(args, "--json", "--game", game)
	text, err := output(p.ours, append(args, flags...)...)
	if err == nil {
		err = json.Unmarshal(text, &o)
	}
	o.Nodes += o.Leaves
	return o, err
}

func (p *programs) race(game, algo string, depth int) func() (float64, error) {
	return func() (float64, error) {
		ours, err := p.run(game, algo, "--depth", strconv.Itoa(depth))
		if err != nil {
			return 0, err
		}
		var theirs outcome
		text, err := output(p.theirs, game, algo, strconv.Itoa(depth))
		if err == nil {
			_, err = fmt.Sscanf(string(text), "value %d nodes %d seconds %f", &theirs.Value, &theirs.Nodes, &theirs.Seconds)
		}
		if err != nil {
			return 0, err
		}
		algorithm, _ := search.Lookup(algo) // perft is none, and does not prune
		freeOrder := built[game].ownOrder && algorithm.Visits == search.AlphaBetaTree
		if ours.Value != theirs.Value || ours.Nodes != theirs.Nodes && !freeOrder {
			return 0, fmt.Errorf("%w: plybench has value %d and %d nodes, C has %d and %d", errDisagree, ours.Value, ours.Nodes, theirs.Value, theirs.Nodes)
		}
		p.theirSeconds[game] = theirs.Seconds
		return ours.speed() / theirs.speed(), nil
	}
}

func (p *programs) depthReached(game string) func() (float64, error) {
	return func() (float64, error) {
		o, err := p.run(game, "pvs", "--time", fmt.Sprintf("%fs", p.theirSeconds[game]))
		return float64(o.Depth), err
	}
}

func (p *programs) largeBoard() (float64, error) {
	large, errLarge := p.run("konane", "minimax", "--size", "18", "--moves", "i10 j10", "--depth", "8")
	small, errSmall := p.run("konane", "minimax", "--depth", "10")
	return large.speed() / small.speed(), errors.Join(errLarge, errSmall)
}

func (p *programs) twoThreads(algo string, depth int) func() (float64, error) {
	return func() (float64, error) {
		one, errOne := p.run("konane", algo, "--depth", strconv.Itoa(depth))
		two, errTwo := p.run("konane", algo, "--depth", strconv.Itoa(depth), "--threads", "2")
		if err := errors.Join(errOne, errTwo); err != nil || one.Value == two.Value {
			return one.Seconds / two.Seconds, err
		}
		return 0, fmt.Errorf("%w: the value is %d on one thread and %d on two", errDisagree, one.Value, two.Value)
	}
}
