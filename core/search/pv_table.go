package search

// pvTable is a triangular PV table. It holds the best line found so far from each node of the current path.
type pvTable struct {
	at  [MaxDepth + 2]pvLine // by ply
	out [MaxDepth]int
}

type pvLine struct {
	length int32
	moves  [MaxDepth]int32 // the last move first, so that a line grows at its end
}

func (t *pvTable) clear(ply int) { t.at[ply].length = 0 }

// only sets the line at ply to a single move.
func (t *pvTable) only(ply, move int) {
	t.at[ply].length, t.at[ply].moves[0] = 1, int32(move)
}

// extend sets the line at ply to move and then the line at the next ply.
func (t *pvTable) extend(ply, move int) {
	to, from := &t.at[ply], &t.at[ply+1]
	for i, m := range from.moves[:from.length] { //nolint:staticcheck // too short to be worth a call to copy
		to.moves[i] = m
	}
	to.moves[from.length] = int32(move)
	to.length = from.length + 1
}

// best returns the line at ply in the order of play, good until the next call.
func (t *pvTable) best(ply int) []int {
	found := &t.at[ply]
	pv := t.out[:found.length]
	for i := range pv {
		pv[i] = int(found.moves[len(pv)-1-i])
	}
	return pv
}
