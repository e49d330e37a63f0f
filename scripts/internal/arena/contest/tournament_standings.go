package contest

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/plybench/plybench/scripts/internal/analyse/elo"
	"github.com/plybench/plybench/scripts/internal/programs/submissions"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Standings is how a tournament stands.
type Standings struct {
	// Standings are from the strongest.
	Standings []*Standing `json:"standings"`
	// NotLoaded are the entrants that could not play.
	NotLoaded []results.Entry `json:"not_loaded"`
	// Games have been played, Played of them in this run, and Missing have yet to be.
	Games     int               `json:"games"`
	Played    int               `json:"played"`
	Missing   int               `json:"missing"`
	Forfeits  int               `json:"forfeits"`
	Forfeited []results.Forfeit `json:"forfeited"`

	Tournament results.Tournament `json:"-"`
	// Bouts are the games that count.
	Bouts []*results.Bout `json:"-"`
}

// Standing is how one entrant has done.
type Standing struct {
	// Rank is shared by those of equal Elo and points.
	Rank   int     `json:"rank"`
	Name   string  `json:"name"`
	Points float64 `json:"points"`
	Games  int     `json:"games"`
	Wins   int     `json:"wins"`
	Draws  int     `json:"draws"`
	Losses int     `json:"losses"`
	// Elo is above the mean of the field. EloLow and EloHigh bound it with 95% confidence.
	Elo            float64 `json:"elo"`
	EloLow         float64 `json:"elo_low"`
	EloHigh        float64 `json:"elo_high"`
	Forfeits       int     `json:"forfeits"`
	Seconds        float64 `json:"seconds_per_move"`
	LongestSeconds float64 `json:"longest_seconds"`
	// Against is its row of the cross table: the points that it made against each opponent, by name.
	Against map[string]float64 `json:"against"`

	effort results.Effort
}

// Rank returns the standings of the entrants of the last run in set, over all the games in it
// that they played as they were then.
func Rank(set *results.Set) (*Standings, error) {
	t := set.Tournaments[len(set.Tournaments)-1]
	if err := checkAlike(set, t.Conditions); err != nil {
		return nil, fmt.Errorf("%w, which cannot be ranked with the last one there", err)
	}
	if len(t.Entrants) > submissions.Most || t.Games < 1 || t.Games > MostGames || len(pairings(t))*t.Games > MostGames {
		return nil, fmt.Errorf("%s is not a tournament of 1 to %d games among at most %d entrants", set.Source(), MostGames, submissions.Most)
	}
	r := &Standings{Tournament: t, Standings: []*Standing{}, NotLoaded: []results.Entry{}, Forfeited: []results.Forfeit{}}
	index, shown := map[string]int{}, shownNamesOf(t.Entrants)
	for _, e := range t.Entrants {
		if e.Error != "" {
			e.Name, e.Error = shown[e.Name], human.Printable(e.Error)
			r.NotLoaded = append(r.NotLoaded, e)
			continue
		}
		index[e.Name], r.Standings = len(r.Standings), append(r.Standings, &Standing{Name: shown[e.Name], Against: map[string]float64{}})
	}
	played := bySlot(set.Bouts)
	var meetings []elo.Meeting
	for _, p := range pairings(t) {
		for round := 1; round <= t.Games; round++ {
			b := played[p.slot(t, round)]
			if b == nil {
				r.Missing++
				continue
			}
			dark, light := index[b.Players[0]], index[b.Players[1]]
			r.count(shown.in(*b), [2]*Standing{r.Standings[dark], r.Standings[light]})
			meetings = append(meetings, elo.Meeting{A: dark, B: light, Points: b.Score, Games: 1})
		}
	}
	r.order(elo.Fit(len(r.Standings), meetings))
	return r, nil
}

func (r *Standings) count(b *results.Bout, sides [2]*Standing) {
	r.Games, r.Bouts = r.Games+1, append(r.Bouts, b)
	for side, points := range []float64{b.Score, 1 - b.Score} {
		s := sides[side]
		s.Games, s.Points = s.Games+1, s.Points+points
		s.Against[sides[1-side].Name] += points
		s.effort.Add(b.Efforts[side])
		switch points {
		case 1:
			s.Wins++
		case 0:
			s.Losses++
		default:
			s.Draws++
		}
	}
	if b.Forfeit != nil {
		sides[int(b.Score)].Forfeits++
		r.Forfeits, r.Forfeited = r.Forfeits+1, append(r.Forfeited, *b.Forfeit)
	}
}

func (r *Standings) order(ratings []elo.Rating) {
	tenths := func(x float64) float64 { return math.Round(10*x)/10 + 0 } // so that equals are equal, and none is -0
	for i, s := range r.Standings {
		s.Elo, s.EloLow, s.EloHigh = tenths(ratings[i].Elo), tenths(ratings[i].Low), tenths(ratings[i].High)
		s.Seconds, s.LongestSeconds = s.effort.Seconds(), s.effort.Longest.Seconds()
	}
	slices.SortFunc(r.Standings, func(a, b *Standing) int {
		return cmp.Or(cmp.Compare(b.Elo, a.Elo), cmp.Compare(b.Points, a.Points), cmp.Compare(a.Name, b.Name))
	})
	for i, s := range r.Standings {
		s.Rank = i + 1
		if above := r.Standings[max(i-1, 0)]; above.Elo == s.Elo && above.Points == s.Points {
			s.Rank = above.Rank
		}
	}
}
