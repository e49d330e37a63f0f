package search

import (
	"context"
	"time"
)

// How a descent shares the sites of a ply among its threads.

// openInTurn opens sites in order until end, and returns what lies below the first so many.
// Where exact answers prove too slow for that, the rest are guessed in a further grace.
func (s *descent[P]) openInTurn(sites []site[P], end time.Time, grace time.Duration) []find[P] {
	finds, ply := make([]find[P], len(sites)), sites[0].ply
	depth := s.depth - ply
	if s.searching { // these give the pace, which another thread on the same core would slow
		return finds[:s.inTurn(1, fewestOpened, len(sites), end, func(o *opener[P], i int) { finds[i] = o.searchSmall(s.ctx, &sites[i], depth) })]
	}
	// No site that was begun is dropped, since the slow ones are the large ones.
	least := fewestOpened
	if float64(ply) < s.exactPlies {
		least = max(least, s.openExactly(sites, finds, end, grace))
		end = end.Add(grace)
	}
	s.tune(ply, false)
	return finds[:s.inTurn(len(s.openers), least, len(sites), end, func(o *opener[P], i int) {
		if !finds[i].opened() {
			finds[i] = o.open(s.ctx, &sites[i], depth)
		}
	})]
}

// openExactly returns how many sites it began. One that outlasts the grace is left unopened.
func (s *descent[P]) openExactly(sites []site[P], finds []find[P], end time.Time, grace time.Duration) (begun int) {
	ctx, cancel := context.WithDeadline(s.ctx, end.Add(grace))
	defer cancel()
	ply := sites[0].ply
	s.tune(ply, true)
	if len(sites) > fewestOpened {
		begun = s.inTurn(len(s.openers), fewestOpened, len(sites), end, func(o *opener[P], i int) { finds[i] = o.open(ctx, &sites[i], s.depth-ply) })
	} else {
		for ; begun < len(sites); begun++ {
			finds[begun] = s.openTogether(ctx, &sites[begun])
		}
	}
	var exact, all float64
	for i, at := range sites {
		all += at.promise
		if finds[i].opened() {
			exact += at.promise
		}
	}
	if exact < all {
		s.exactPlies = float64(ply) + exact/all
	}
	return begun
}

// openTogether has all threads race through one site, as in [deepener.race], where there are too few to share out.
func (s *descent[P]) openTogether(ctx context.Context, at *site[P]) (first find[P]) {
	s.team.run(len(s.openers), func(thread int) {
		f := s.openers[thread].open(ctx, at, s.depth-at.ply)
		overtaken := s.team.done.Swap(true)
		if !overtaken {
			first = f
		}
	})
	return first
}

// inTurn hands out the numbers below n in order until end, but no fewer than least of them.
// It returns how many were done.
func (s *descent[P]) inTurn(threads, least, n int, end time.Time, do func(o *opener[P], i int)) int {
	more := func(begun int) bool { return begun < least || time.Now().Before(end) }
	return s.team.shareOutWhile(threads, n, more, func(thread, i int) { do(&s.openers[thread], i) })
}
