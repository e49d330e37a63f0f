package search

// lines holds the best line found so far from each node of the current path.
type lines struct {
	at  [MaxDepth + 2]line // by ply
	out [MaxDepth]int
}

type line struct {
	length int32
	moves  [MaxDepth]int32 // the last move first, so that a line grows at its end
}

func (l *lines) clear(ply int) { l.at[ply].length = 0 }

// only sets the line at ply to a single move.
func (l *lines) only(ply, move int) {
	l.at[ply].length, l.at[ply].moves[0] = 1, int32(move)
}

// extend sets the line at ply to move and then the line at the next ply.
func (l *lines) extend(ply, move int) {
	to, from := &l.at[ply], &l.at[ply+1]
	for i, m := range from.moves[:from.length] { //nolint:staticcheck // too short to be worth a call to copy
		to.moves[i] = m
	}
	to.moves[from.length] = int32(move)
	to.length = from.length + 1
}

// best returns the line at ply in the order of play, good until the next call.
func (l *lines) best(ply int) []int {
	found := &l.at[ply]
	pv := l.out[:found.length]
	for i := range pv {
		pv[i] = int(found.moves[len(pv)-1-i])
	}
	return pv
}
