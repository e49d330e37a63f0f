package hotspots

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// Change is how the share of a part or a function differs between two profiles.
type Change struct {
	Name string  `json:"name"`
	Old  float64 `json:"old"`
	New  float64 `json:"new"`
	// Clear says that the change is more than twice its sampling error.
	Clear bool `json:"clear"`
}

// Diff is what grew and shrank, the largest changes first. It is empty if either profile has too few samples.
type Diff struct {
	// Parts is empty unless both profiles have parts.
	Parts     []Change `json:"parts"`
	Functions []Change `json:"functions"`
}

// Since compares s with an older profile, by their shares of the time.
func (s *Summary) Since(old *Summary) *Diff {
	if s.TooFew || old.TooFew {
		return &Diff{Parts: []Change{}, Functions: []Change{}}
	}
	changes := func(before, after []Share) (all []Change) {
		shares := map[string][2]float64{}
		for side, list := range [][]Share{before, after} {
			for _, share := range list {
				both := shares[share.Name]
				both[side] = share.Own
				shares[share.Name] = both
			}
		}
		for _, name := range slices.Sorted(maps.Keys(shares)) {
			a, b := shares[name][0], shares[name][1]
			all = append(all, Change{name, a, b, differ(a, float64(old.Samples), b, float64(s.Samples))})
		}
		slices.SortStableFunc(all, func(a, b Change) int { return cmp.Compare(math.Abs(b.New-b.Old), math.Abs(a.New-a.Old)) })
		return all
	}
	d := &Diff{Parts: []Change{}, Functions: changes(old.Functions, s.Functions)}
	if len(old.Parts) > 0 && len(s.Parts) > 0 {
		d.Parts = changes(old.Parts, s.Parts)
	}
	return d
}

// differ is the pooled test of two proportions, a of m samples and b of n. Yates's correction
// keeps it from finding a change in a handful of samples.
func differ(a, m, b, n float64) bool {
	pooled, each := (a*m+b*n)/(m+n), 1/m+1/n
	return math.Abs(b-a)-each/2 > 2*math.Sqrt(pooled*(1-pooled)*each)
}
