// Package expert has what the built-in evaluations share.
package expert

import "github.com/plybench/plybench/core/game"

// Of is embedded by an evaluator that was written for one game, and that gives all the
// images of a position the same value.
type Of[P any] struct{ Rules game.Game[P] }

// Knows implements [game.Expert].
func (e Of[P]) Knows(g game.Game[P]) bool { return g == e.Rules }

// Symmetric implements [game.Symmetric].
func (Of[P]) Symmetric() bool { return true }
