//go:build !amd64 || purego

package fanorona

// probes is needed only by the vector code.
type probes struct{}

func (*probes) build(*geometry) {}

func (g *Game) captors(own, foe uint64) uint64 { return g.captorsByAxis(own, foe) }

func (g *Game) scan(p *Position, captors uint64, few int) scanned {
	return g.scanByLength(p, captors, few)
}

func (g *Game) countTurns(batch []source) int { return g.countEach(batch) }
