package fanorona

import (
	"strings"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/internal/builtin"
)

// The names of the switches, and the value that makes a step a ply.
const (
	plySwitch           = "ply"
	passSwitch          = "pass"
	sameDirectionSwitch = "same-direction"
	byStep              = "step"
)

// evaluations lists every evaluation, the default first.
func evaluations() []game.Evaluation[Position] {
	return []game.Evaluation[Position]{
		builtin.Declare("material", "Own stones minus the opponent's.", newMaterial),
		builtin.Declare("center", "The lead in stones and, in the endgame, the holding of the middle and of the points with diagonals.", newCenter),
		builtin.Declare("tuned", "A weighted sum, fitted on self-play, of stones, captures in hand, threats and strong points.", newTuned),
	}
}

// Definition defines Fanorona.
func Definition() game.Definition[Position] {
	return game.Definition[Position]{Description: description(), Open: open, Evaluations: evaluations()}
}

func open(position string, switches map[string]string) (game.Rules[Position], Position, error) {
	return New(position, Rules{
		Steps:         switches[plySwitch] == byStep,
		NoPass:        switches[passSwitch] == "false",
		SameDirection: switches[sameDirectionSwitch] == "true",
	})
}

func description() game.Description {
	return game.Description{
		Name: "fanorona",
		About: "In Fanorona a stone steps along a line, and captures the run of enemy stones that it approaches or withdraws from. " +
			"A turn must start with a capture if there is one, and the same stone may then capture again. The side that cannot move loses.",
		Initial:    Initial,
		Size:       game.Size{Width: 9, Height: 5},
		StudySizes: []game.Size{{Width: 5, Height: 5}, {Width: 9, Height: 5}},
		InStudy:    true,
		Switches: []game.Switch{
			{Name: plySwitch, About: "the unit of depth", Values: []string{"turn", byStep}, InStudy: true},
			{Name: passSwitch, About: "a captor that could go on may stop", Values: []string{"true", "false"}},
			{Name: sameDirectionSwitch, About: "a captor may step the same way twice running", Values: []string{"false", "true"}},
		},
		Diagram: game.Lines,
		Chains: &game.Chains{
			Switch: plySwitch, ByStep: byStep, Stop: pass, Join: joinSteps,
			Help: "Enter a chain whole, as in d2-e3A-f4W, or a step at a time, and end it early with pass.\n" +
				"A is capture by approach and W by withdrawal. Leave the letter out, and you are asked if need be.",
		},
		Ending:         ending,
		BestEvaluation: "tuned",
	}
}

// joinSteps leaves out the point that step starts from, which is where chain ends.
func joinSteps(chain, step string) string {
	if _, rest, found := strings.Cut(step, "-"); found {
		step = rest
	}
	return chain + "-" + step
}

func ending(outcome game.Outcome, mover game.Side) string {
	if outcome == game.Draw {
		return "the position has come round again, or too many moves have passed without a capture"
	}
	return mover.String() + " has no move"
}
