// Package builtin has what the built-in evaluations share.
package builtin

import "github.com/plybench/plybench/core/game"

// Evaluation is embedded by an evaluator that was written for one game, and that gives all the
// images of a position the same value.
type Evaluation[P any] struct{ Rules game.Game[P] }

// Knows implements [game.Specialized].
func (e Evaluation[P]) Knows(g game.Game[P]) bool { return g == e.Rules }

// Symmetric implements [game.Symmetric].
func (Evaluation[P]) Symmetric() bool { return true }

// Declare lists an evaluation that is built from the rules of its own game, whose type is G.
func Declare[G, P any](name, about string, build func(G) game.Evaluator[P]) game.Evaluation[P] {
	return game.Evaluation[P]{Name: name, About: about, New: func(rules game.Rules[P]) game.Evaluator[P] { return build(rules.(G)) }}
}
