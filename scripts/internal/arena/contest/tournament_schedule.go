package contest

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"github.com/plybench/plybench/scripts/internal/results"
)

// MostGames keeps a tournament's file within what can be read again.
const MostGames = 100_000

// pairing is two entrants, by their indices. The first is dark in the first game.
type pairing struct {
	first, second int
	// seed depends on the two names alone, so that their games are the same whoever else enters.
	seed uint64
}

func digest(parts ...any) uint64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v", parts))
	return binary.BigEndian.Uint64(sum[:])
}

// pairings returns all that the entrants which loaded are to play.
func pairings(t results.Tournament) (all []pairing) {
	gauntlet := false
	for _, e := range t.Entrants {
		gauntlet = gauntlet || e.Challenger
	}
	for i, a := range t.Entrants {
		for j, b := range t.Entrants[:i] {
			if a.Error != "" || b.Error != "" || gauntlet && a.Challenger == b.Challenger {
				continue
			}
			p, reversed := pairing{i, j, digest(t.Seed, a.Name, b.Name)}, pairing{j, i, digest(t.Seed, b.Name, a.Name)}
			if reversed.seed < p.seed {
				p = reversed
			}
			all = append(all, p)
		}
	}
	return all
}

// Shard is part Index, from 1, of Count. Its zero value is the whole.
type Shard struct{ Index, Count int }

// holds keeps the two games of an opening together.
func (s Shard) holds(p pairing, round int) bool {
	return s.Count == 0 || (digest(p.seed)%uint64(s.Count)+uint64(round-1)/2)%uint64(s.Count) == uint64(s.Index-1)
}

// slot names one game that is to be played.
type slot struct {
	players, edits [2]string // by side
	round          int
}

func (p pairing) slot(t results.Tournament, round int) slot {
	dark, light := t.Entrants[p.first], t.Entrants[p.second]
	if round%2 == 0 {
		dark, light = light, dark
	}
	return slot{[2]string{dark.Name, light.Name}, [2]string{dark.Edit, light.Edit}, round}
}

// bySlot keeps the first of any games that were played twice, as by two shards.
func bySlot(bouts []results.Bout) map[slot]*results.Bout {
	played := map[slot]*results.Bout{}
	for i, b := range bouts {
		if s := (slot{b.Players, b.Edits, b.Round}); played[s] == nil && (b.Score == 0 || b.Score == 0.5 || b.Score == 1) {
			played[s] = &bouts[i]
		}
	}
	return played
}
