package game

// Value is the worth of a position to the side to move.
type Value int32

const (
	// MaxEvaluation bounds what an [Evaluator] may return, either way.
	MaxEvaluation Value = 25000

	// Won is the value of a game won at the root of a search. A win n plies
	// away is worth Won - n and a loss n - Won, so the winner hurries and the
	// loser holds out.
	Won Value = 30000

	// Infinity is beyond every value.
	Infinity Value = 32000

	// Unscored is what a [BatchEvaluator] writes for a position that it leaves
	// to the search.
	Unscored Value = -32768
)

// Decisive reports whether v is a forced win or loss.
func (v Value) Decisive() bool { return v > MaxEvaluation || v < -MaxEvaluation }

// Evaluator estimates the value of positions at the cutoff of a search.
type Evaluator[P any] interface {
	// Evaluate returns the worth of p to the side to move, no further from
	// zero than [MaxEvaluation].
	Evaluate(p *P) Value
}

// EvaluatorFunc makes an [Evaluator] of a function.
type EvaluatorFunc[P any] func(p *P) Value

// Evaluate returns f(p).
func (f EvaluatorFunc[P]) Evaluate(p *P) Value { return f(p) }

// BatchEvaluator is an [Evaluator] that scores many siblings in one call,
// so that a search need not call Outcome, Drawn and Evaluate for each leaf.
// It is used only for a game that is an [Alternator].
type BatchEvaluator[P any] interface {
	// EvaluateUntil sets values[i] to the evaluation of siblings[i], in order,
	// until one is at most floor, and returns the index of that one. If none
	// is, it returns the index of the first of the lowest. siblings is not empty.
	//
	// It must write [Unscored] for a game that is finished or might be drawn by
	// its path, and may do so for any other.
	EvaluateUntil(values []Value, siblings []P, floor Value) (lowest int)
}

// EvaluateEach is the loop of a [BatchEvaluator] that scores one position at a
// time. Give it a function literal as score: the compiler then inlines both, and
// the loop makes no calls.
func EvaluateEach[P any](values []Value, siblings []P, floor Value, score func(*P) Value) (lowest int) {
	least := Infinity
	for i := range siblings {
		value := score(&siblings[i])
		values[i] = value
		if value <= floor {
			return i
		}
		if value < least {
			least, lowest = value, i
		}
	}
	return lowest
}

// Scaled is an [Evaluator] that counts in fractions. It tells move ordering how
// to weigh the evaluation against other advice.
type Scaled interface {
	// Unit returns the worth of one stone or one move. It is 1 if not given.
	Unit() Value
}
