package programs

import (
	"cmp"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/player"
	"github.com/plybench/plybench/scripts/internal/programs/builtin"
	"github.com/plybench/plybench/scripts/internal/programs/command"
	"github.com/plybench/plybench/scripts/internal/programs/engine"
	"github.com/plybench/plybench/scripts/internal/programs/python"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]catalog.Style{
		"greedy":          {Method: catalog.Method{Algo: "greedy"}},
		"simple":          {Method: catalog.Method{Algo: "first"}},
		"mcts:nodes=500":  {Method: catalog.Method{Algo: "mcts"}, Limit: player.Limit{Nodes: 500}},
		"human":           {Method: catalog.Method{Algo: builtin.Human}},
		"best":            {Method: catalog.Method{Algo: "best"}, Limit: player.Limit{Time: time.Minute}},
		"best:depth=3":    {Method: catalog.Method{Algo: "best"}, Limit: player.Limit{Depth: 3}},
		"minimax:time=.5": {Method: catalog.Method{Algo: "minimax"}, Limit: player.Limit{Time: 500 * time.Millisecond}},
		"pvs:depth=9,time=20ms,eval=tuned,threads=2,hash=1MiB,without=peek+scout": {
			Method: catalog.Method{Algo: "pvs", Eval: "tuned", Threads: 2, TableBytes: 1 << 20, Without: "peek+scout"},
			Limit:  player.Limit{Depth: 9, Time: 20 * time.Millisecond},
		},
	} {
		e, err := ParsePlayer(text, time.Minute)
		assert.NilError(t, err)
		assert.Equal(t, e.Name, text)
		assert.Assert(t, e.TreeBytes > 0, "a tree must not be able to fill the machine")
		e.TreeBytes = 0
		assert.Equal(t, e.Style, want)
	}
}

func TestAMistakeNamesThePlayerAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                    "unknown player: choose from first, ",
		"clever":              "unknown player",
		"random:depth=2":      "random has no settings",
		"pvs":                 "needs a depth or a time, as in pvs:depth=4",
		"pvs:eval=tuned":      "needs a depth or a time",
		"pvs:depth=1,depth=2": "depth is given twice",
		"pvs:depth=0":         `"depth" must be a whole number from 1 to 250`,
		"pvs:depth=251":       "from 1 to 250",
		"pvs:threads=two":     `"threads" must be a whole number`,
		"pvs:time=-1s":        `"time" must be a time above zero`,
		"pvs:hash=big":        `"hash" must be a size`,
		"pvs:hash=1PiB":       "more than this machine can spare",
		"pvs:depth=1,eval":    `"eval" has no value`,
		"pvs:nodes=0":         `"nodes" must be a whole number`,
		"mcts":                "needs a time or nodes",
		"mcts:depth=3":        "mcts has no depth",
		"a.py,time=1s":        `"time" is not a setting: choose from depth, python, name`,
		"engine:cmd=e":        "needs a depth or a time",
		"agent:./mine":        "end with cmd=COMMAND",
		"agent:name=x":        "needs cmd=COMMAND",
		"first:name=":         `"name" has no value`,
		"pvs:speed=3":         `"speed" is not a setting`,
	} {
		_, err := ParsePlayer(text, time.Minute)
		assert.ErrorContains(t, err, `player "`+text+`": `)
		assert.ErrorContains(t, err, want)
	}
}

func TestProgramsAreReadWithTheirSettings(t *testing.T) {
	toDepth := func(depth int) catalog.Style {
		return catalog.Style{Limit: player.Limit{Depth: depth}}
	}
	for text, want := range map[string]runner.Spec{
		`C:\a, b\p.PY`:                      {Kind: python.Kind, Program: `C:\a, b\p.PY`},
		"x.py/p.py:Mine,depth=3,name=a.py":  {Name: "a.py", Kind: python.Kind, Program: "x.py/p.py:Mine", Style: toDepth(3)},
		"p.py:depth=3":                      {Kind: python.Kind, Program: "p.py", Style: toDepth(3)},
		"exec:depth=2,cmd=go a,name=b p.py": {Kind: command.Kind, Program: "go a,name=b p.py", Style: toDepth(2)},
		"agent:name=Bo,cmd=./a,cmd=b":       {Name: "Bo", Kind: command.AgentKind, Program: "./a,cmd=b"},
		"engine:nodes=9,option.Own Book=no,cmd=e": {
			Kind: engine.Kind, Program: "e", Style: catalog.Style{Limit: player.Limit{Nodes: 9}}, Options: []runner.Option{{Name: "Own Book", Value: "no"}},
		},
	} {
		e, err := ParsePlayer(text, time.Minute)
		assert.NilError(t, err)
		want.Name = cmp.Or(want.Name, text)
		assert.Equal(t, e.Kind, want.Kind)
		e.Kind, want.Kind = nil, nil
		assert.DeepEqual(t, e, want)
	}
}

func TestASwitchOnWhichPlayersDifferIsLeftAlone(t *testing.T) {
	kind := &runner.Kind{Customs: func(pass string) catalog.Setup {
		return catalog.Setup{Game: "fanorona", Switches: map[string]string{"ply": "step", "pass": pass}}
	}}
	start, err := catalog.Setup{Game: "fanorona"}.Open()
	assert.NilError(t, err)
	passes, never := runner.Spec{Kind: kind, Program: "true"}, runner.Spec{Kind: kind, Program: "false"}
	assert.DeepEqual(t, Customary(start, []runner.Spec{never, never}, nil).Setup().Switches, map[string]string{"ply": "step", "pass": "false"})
	assert.DeepEqual(t, Customary(start, []runner.Spec{passes, never}, nil).Setup().Switches, map[string]string{"ply": "step"})
}
