package results

// GameCosts is what the moves of whole games are expected to cost, at each depth.
type GameCosts struct {
	// Games is how many were played to find positions, at the cutoff PlayedAt.
	Games    int `json:"games"`
	PlayedAt int `json:"played_at"`
	// Plies are the first of each of the stretches into which a game is divided, in a file that gives costs by stretch.
	Plies  []int      `json:"plies,omitempty"`
	Depths []GameCost `json:"depths"`
	// Hardest holds the positions that the depths name, each as the moves that reach it.
	Hardest []string `json:"hardest"`
	// BytesPerNode is set for a search that holds its tree.
	BytesPerNode float64 `json:"bytes_per_node,omitempty"`
}

// GameCost is the cost of games at one depth.
type GameCost struct {
	Depth int `json:"depth"`
	// Seconds and Nodes are what every move keeps within, in 19 games out of 20.
	Seconds float64 `json:"seconds"`
	Nodes   float64 `json:"nodes"`
	// Spread is the standard error of their logarithm.
	Spread float64 `json:"spread"`
	// ByStretch is the seconds that 19 moves in 20 keep within, for each of Plies.
	ByStretch []float64 `json:"by_stretch,omitempty"`
	// Hardest is an index of the costliest position that was met.
	Hardest int `json:"hardest"`
	// Complete says that no move is expected to do more work with a deeper cutoff.
	Complete bool `json:"complete,omitempty"`
}

// PlayedGame is a real game of a search against itself, to test a game cutoff.
type PlayedGame struct {
	Depth  int     `json:"depth"`
	Budget float64 `json:"budget_seconds"`
	// Longest is the seconds of the longest move, which Moves lead to, at Ply.
	Longest float64 `json:"longest_seconds"`
	Moves   string  `json:"moves"`
	Ply     int     `json:"ply"`
	// Stopped says that the move was cut off, and so would have taken longer.
	Stopped bool `json:"stopped,omitempty"`
	// OutOfMemory says that memory cut it off. Which move that was may not be known.
	OutOfMemory bool `json:"out_of_memory,omitempty"`
}

// Kept reports whether every move of the game kept to a budget.
func (g PlayedGame) Kept(budget float64) bool { return !g.Stopped && g.Longest <= budget }

// Matched is how a search at one cutoff did against one of our players.
type Matched struct {
	Opponent string `json:"opponent"`
	// Depth is 0 for a search that takes none.
	Depth  int `json:"depth"`
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
	// Forfeits are among the losses, and Offence is that of the first.
	Forfeits int    `json:"forfeits,omitempty"`
	Offence  string `json:"offence,omitempty"`
}
