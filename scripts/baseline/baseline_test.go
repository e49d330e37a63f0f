package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"gotest.tools/v3/assert"
)

// TestMain also makes this binary stand in for both programs.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"ours":   fakePlybench,
		"theirs": func() { fmt.Println(os.Getenv("THEIRS")) },
	})
}

// fakePlybench counts 1,000 nodes in a second. It reaches depth 17 in the 4 s that the C program takes.
func fakePlybench() {
	args := strings.Join(os.Args[1:], " ")
	switch {
	case strings.Count(args, "--moves") > 1:
		os.Exit(2) // as plybench refuses a flag that is given twice
	case strings.Contains(args, "--size 18"):
		fmt.Println(`{"value": 3, "nodes": 500, "seconds": 2}`)
	case strings.Contains(args, "konane") != slices.Contains(os.Args, "d5 e5"):
		os.Exit(2) // not the position that the C program has built in
	case os.Args[1] == "perft":
		fmt.Println(`{"leaves": 1000, "seconds": 1}`)
	case strings.Contains(args, "--time 4.000000s"):
		fmt.Println(`{"depth": 17}`)
	case strings.Contains(args, "--threads 2") && strings.Contains(args, "pvs"):
		fmt.Println(`{"value": 4, "nodes": 1000, "seconds": 0.5}`)
	case strings.Contains(args, "--threads 2"):
		fmt.Println(`{"value": 3, "nodes": 1000, "seconds": 0.5}`)
	default:
		fmt.Println(`{"value": 3, "nodes": 1000, "seconds": 1}`)
	}
}

func TestEachContestIsARatioOfAnswersThatAgree(t *testing.T) {
	p := &programs{ours: "ours", theirs: "theirs", theirSeconds: map[string]float64{}}
	const disagree = -1
	for _, c := range []struct {
		name, theirs string
		measure      func() (float64, error)
		want         float64
	}{
		{"the same search", "value 3 nodes 1000 seconds 4", p.race("konane", "alphabeta", 5), 4},
		{"the depth in the time of that one", "", p.depthReached("konane"), 17},
		{"perft", "value 0 nodes 1000 seconds 0.5", p.race("fanorona", "perft", 5), 0.5},
		{"another value", "value 2 nodes 1000 seconds 1", p.race("konane", "minimax", 5), disagree},
		{"other counts", "value 3 nodes 2000 seconds 1", p.race("konane", "alphabeta", 5), disagree},
		{"other counts where the order is free", "value 3 nodes 2000 seconds 1", p.race("fanorona", "alphabeta", 5), 0.5},
		{"a large board", "", p.largeBoard, 0.25},
		{"two threads", "", p.twoThreads("minimax", 5), 2},
		{"two threads with another value", "", p.twoThreads("pvs", 5), disagree},
	} {
		t.Setenv("THEIRS", c.theirs)
		got, err := c.measure()
		if c.want == disagree {
			assert.ErrorIs(t, err, errDisagree, c.name)
			continue
		}
		assert.NilError(t, err, c.name)
		assert.Equal(t, got, c.want, c.name)
	}
}

func TestARunStopsAtTheFirstDisagreementAndNamesIt(t *testing.T) {
	t.Setenv("THEIRS", "value 2 nodes 1000 seconds 1")
	p := &programs{ours: "ours", theirs: "theirs"}
	assert.Error(t, run(p), contests(p)[0].name+": the programs disagree: plybench has value 3 and 1000 nodes, C has 2 and 1000")
}
