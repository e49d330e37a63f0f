package catalog

import (
	"math/rand/v2"

	"github.com/plybench/plybench/core/game"
)

// microPositions is too many for a branch predictor to learn by heart.
const microPositions = 4096

// Micro is a set of positions, on which the parts of a search are timed alone.
// Only this package implements it.
type Micro interface {
	// Successors makes the moves of the next n positions, and returns how many.
	Successors(n int) int
	// Evaluator returns a function that evaluates the next n positions, one at a time.
	Evaluator(name string) (func(n int) game.Value, error)

	sealed()
}

type micro[P any] struct {
	*board[P]
	positions [microPositions]P
	children  []P
	at        uint
}

// Micro takes its positions from the same random games every time.
func (s *state[P]) Micro() Micro {
	m := &micro[P]{board: s.board}
	random, p := rand.New(rand.NewPCG(1, 0)), *s.now()
	for i := range m.positions {
		m.positions[i] = p
		m.children = s.rules.Successors(m.children[:0], &p)
		if len(m.children) == 0 {
			p = *s.now()
		} else {
			p = m.children[random.IntN(len(m.children))]
		}
	}
	return m
}

func (*micro[P]) sealed() {}

func (m *micro[P]) next() *P {
	m.at++
	return &m.positions[m.at%microPositions]
}

func (m *micro[P]) Successors(n int) (moves int) {
	for range n {
		m.children = m.rules.Successors(m.children[:0], m.next())
		moves += len(m.children)
	}
	return moves
}

func (m *micro[P]) Evaluator(name string) (func(n int) game.Value, error) {
	evaluator, err := m.evaluator(name)
	return func(n int) (sum game.Value) {
		for range n {
			sum += evaluator.Evaluate(m.next())
		}
		return sum
	}, err
}
