package forecast

// looksAt returns the sizes of the positions that had a closer look, by their index.
func (s *Survey) looksAt(depth int, w TailWeights) map[int]float64 {
	sizes, pooled := map[int]float64{}, s.pooledShare()
	for i, p := range s.Positions {
		if p.Sizes != nil {
			sizes[i] = p.sizeAt(depth, w, pooled)
		}
	}
	return sizes
}

// pooledShare returns how much of their guides' growth all the looks had, into their last two known depths.
func (s *Survey) pooledShare() float64 {
	const fewestKnown = 3
	var own, guided float64
	for _, p := range s.Positions {
		if p.Known < fewestKnown || p.CompleteAt > 0 && p.CompleteAt <= p.Known {
			continue
		}
		for depth := p.Known - 1; depth <= p.Known; depth++ {
			own += at(p.Sizes, depth) - at(p.Sizes, depth-2)
			guided += p.guidedGrowth(depth-2, depth)
		}
	}
	if guided <= 0 {
		return usualShares[s.Visits]
	}
	return own / guided
}

func (p Surveyed) sizeAt(depth int, w TailWeights, pooledShare float64) float64 {
	size, last := at(p.Sizes, depth), min(depth, len(p.Sizes)-1)
	if last <= p.Known {
		return size
	}
	alike := max(p.Known-(last-p.Known)%2, 0) // odd and even depths grow differently
	size += w.Pooled * (p.Sizes[alike] + pooledShare*p.guidedGrowth(alike, last) - size)
	growth := max(size-p.Sizes[p.Known], 0)
	pruned := 1 - min(growth/max(p.guidedGrowth(p.Known, depth), 1e-9), 1)
	// Fading without end would take back earlier growth, until deeper searches seemed to cost no more.
	const fadesFor = 10 // plies
	kept := (1 - w.Damping) / (1 + w.Fading*pruned*pruned*float64(min(depth-p.Known, fadesFor)))
	return size - growth*(1-kept)
}
