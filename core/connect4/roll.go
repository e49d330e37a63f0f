package connect4

import "github.com/plybench/plybench/core/game"

// Roll implements [game.Roller]. It draws a column, and draws again if that is full.
func (g *rules) Roll(p *Position, dice *game.Dice) game.Outcome {
	own, foe, local := p.own, p.foe, *dice
	stride, column := g.size.Height+1, uint64(1)<<g.size.Height-1
	// ifLost is the outcome for the side to move in p, should the side now to move have lost.
	ifLost, outcome := game.Loss, game.Draw
	for {
		if g.hasFour(foe) {
			outcome = ifLost
			break
		}
		landings := g.landings(own | foe)
		if landings == 0 {
			break
		}
		var stone uint64
		for stone == 0 {
			stone = landings & (column << (local.Roll(g.size.Width) * stride & 63))
		}
		own, foe = foe, own|stone
		ifLost = game.Loss + game.Win - ifLost // taking either from their sum gives the other
	}
	*dice = local
	return outcome
}
