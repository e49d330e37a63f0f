package hotspots

import (
	"cmp"
	"math"
	"slices"

	"github.com/samber/lo"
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
	return &Diff{Parts: changes(old.Parts, s.Parts, old.Samples, s.Samples), Functions: changes(old.Functions, s.Functions, old.Samples, s.Samples)}
}

// changes compares shares of m samples with shares of n. It is empty if either list is.
func changes(before, after []Share, m, n int64) []Change {
	all := []Change{}
	if len(before) == 0 || len(after) == 0 {
		return all
	}
	own := func(s Share) (string, float64) { return s.Name, s.Own }
	a, b := lo.Associate(before, own), lo.Associate(after, own)
	for _, name := range slices.Sorted(slices.Values(lo.UniqKeys(a, b))) {
		all = append(all, Change{name, a[name], b[name], differ(a[name], float64(m), b[name], float64(n))})
	}
	slices.SortStableFunc(all, func(a, b Change) int { return cmp.Compare(math.Abs(b.New-b.Old), math.Abs(a.New-a.Old)) })
	return all
}

// differ is the pooled test of two proportions, a of m samples and b of n. Yates's correction
// keeps it from finding a change in a handful of samples.
func differ(a, m, b, n float64) bool {
	pooled, each := (a*m+b*n)/(m+n), 1/m+1/n
	return math.Abs(b-a)-each/2 > 2*math.Sqrt(pooled*(1-pooled)*each)
}
