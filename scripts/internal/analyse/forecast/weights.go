package forecast

import "math"

// Weights are all the constants of a forecast that were fitted to real searches.
type Weights struct {
	// Noise is how far the pace of a deep search is from that of a short one, as the standard
	// error of a logarithm, like every spread here. A machine's speed drifts by about as much.
	Noise float64
	// Expansion is how many leaves take as long as making one node's successors.
	Expansion float64
	// Drag is the power of its size by which a search with a table slows, as the table outgrows the caches.
	Drag float64

	// A search that prunes goes on with a share of the game tree's growth: a mean of the share that it has had, with the
	// weight Own, and the Usual one. A search with a table grows less evenly, so its own share has the weight TableOwn.
	Own, TableOwn, Usual float64
	// Steady is the part of a change in the tree's growth that a search with a table does not follow. Its size goes by
	// the positions of good play, which keep their stones for longer than the random lines that measure the tree.
	Steady float64
	// Spread is that of a search that prunes, one ply past what is known, and Unpruned that of one which does not prune.
	Spread, Unpruned float64
	// Guessed is that of a sample of alpha-beta whose values were all guessed. Each ply of exact values multiplies it by GuessedLeft.
	Guessed, GuessedLeft float64
	// Skew times a sample's spread is added to it, as a sample that has missed the few large subtrees cannot know that it has.
	Skew float64

	// Missed is how much harder than it looks the hardest move of a game is, in a search that prunes. It is
	// multiplied by the growth of a ply, and by the root of the plies since every position was searched.
	Missed float64
	// Repetition is added to that, and joins Spread, for a search with a table in a game with draws by repetition.
	Repetition float64
	// Tableless is the share of the tree's growth that the hardest moves have once their table fails.
	Tableless float64
	// Fades is how much less of their trees' growth those moves go on to have than they have had so far.
	Fades float64
	// GameSpread is that of the hardest moves where nothing is predicted, and Unseen is added as Missed is.
	GameSpread, Unseen float64
}

// Fitted were set on seed 101, over all the parts of the back-test, and on the positions of seed 7.
// "make backtest ARGS=-fit" fits each part again.
var Fitted = Weights{
	Noise: 0.15, Expansion: 3, Drag: 0.05,
	Own: 0.78, TableOwn: 0.6, Usual: 0.37, Steady: 0.5,
	Spread: 0.3, Unpruned: 0.03, Guessed: 0.3, GuessedLeft: 0.55, Skew: 1.2,
	Missed: 0.11, Repetition: 0.45, Tableless: 0.65, Fades: 0.15, GameSpread: 0.2, Unseen: 0.08,
}

// z90 is the half-width of a 90% interval of a normal variable, so that 95% of it is below the top.
const z90 = 1.645

// around returns the 90% interval of x, given the standard error of its logarithm.
func around(x, spread float64) (low, high float64) {
	const widest = 20
	factor := math.Exp(z90 * min(spread, widest))
	return x / factor, x * factor
}
