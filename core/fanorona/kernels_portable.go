//go:build !amd64 || purego

package fanorona

const vectors = false

// kernelTables is needed only by the vector code.
type kernelTables struct{}

func (*kernelTables) build(*geometry) {}

func (g *Game) captors(own, foe uint64) uint64 { return g.captorsPortable(own, foe) }

func (g *Game) scan(p *Position, captors uint64, few int) scanned {
	return g.scanByLength(p, captors, few)
}

func (g *Game) countTurns(batch []source) int { return g.countPortable(batch) }
