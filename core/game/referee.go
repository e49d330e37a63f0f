package game

// Referee says how a game stands, draws by the path included.
type Referee[P any] struct {
	game   Game[P]
	drawer Drawer[P] // nil if the game is not one
}

// NewReferee returns the referee of g.
func NewReferee[P any](g Game[P]) Referee[P] {
	drawer, _ := g.(Drawer[P])
	return Referee[P]{g, drawer}
}

// Judge returns the outcome of the last position of path. Having no move comes
// before any draw by the path.
func (r Referee[P]) Judge(path []P) Outcome {
	last := len(path) - 1
	outcome := r.game.Outcome(&path[last])
	if outcome == Ongoing && r.drawer != nil && r.drawer.Drawn(&path[last], path[:last]) {
		return Draw
	}
	return outcome
}
