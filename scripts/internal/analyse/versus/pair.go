package versus

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// The keys that have a value even where a name leaves them out.
const (
	algoKey    = "algo"
	evalKey    = "eval"
	threadsKey = "threads"
	hashKey    = "hash"
	withoutKey = "without"
	programKey = "program"
)

// valueOf returns the value of a key for s, in one spelling.
func valueOf(s *results.Series, key string) string {
	if value := s.Key(key); value != "" {
		return canonical(key, value)
	}
	switch key {
	case threadsKey:
		return "1"
	case hashKey:
		return human.Bytes(search.DefaultTableBytes)
	case withoutKey:
		return search.Technique(0).String()
	case programKey:
		return s.Program.Label()
	}
	g, known := s.Rules()
	if !known {
		return ""
	}
	if rule, ok := g.Switch(key); ok {
		return rule.Values[0]
	}
	if key == evalKey {
		return g.Evaluations[0].Name
	}
	return ""
}

func canonical(key, value string) string {
	if bytes, err := human.ParseBytes(value); key == hashKey && err == nil {
		short := human.Bytes(float64(bytes))
		if again, _ := human.ParseBytes(short); again != bytes { // it was rounded, and may stand for another size too
			return fmt.Sprint(bytes, "B")
		}
		return short
	}
	if techniques, err := search.ParseTechnique(value); key == withoutKey && err == nil {
		return techniques.String()
	}
	return value
}

// divide separates the series that have the base's value from the rest.
func divide(all []*results.Series, base results.Key) (bases, others []*results.Series, err error) {
	var values []string
	for _, s := range all {
		value := valueOf(s, base.Name)
		// A program may be named with or without the extension of its file.
		if value == canonical(base.Name, base.Value) || base.Name == programKey && strings.TrimSuffix(value, path.Ext(value)) == base.Value {
			bases = append(bases, s)
			continue
		}
		others = append(others, s)
		if value != "" && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	switch {
	case len(bases) == 0 && len(values) == 0:
		return nil, nil, fmt.Errorf("no series has a key %.60q", base.Name)
	case len(bases) == 0:
		return nil, nil, fmt.Errorf("no series has %s: choose from %s", base, strings.Join(values, ", "))
	case len(others) == 0:
		return nil, nil, fmt.Errorf("every series has %s, so there is nothing to compare with it", base)
	}
	return bases, others, nil
}

// partners returns the bases that differ from s only in key. Another algorithm or program may
// not take the same settings, so for those it returns the bases on the same positions that differ least.
func partners(s *results.Series, bases []*results.Series, key string) (nearest []*results.Series) {
	loose := key == algoKey || key == programKey
	fewest := math.MaxInt
	for _, base := range bases {
		differences := differingKeys(s, base, key)
		alike := s.Base == base.Base && s.Machine == base.Machine && !slices.ContainsFunc(differences, func(name string) bool {
			return !loose || !results.IsMethodKey(name)
		})
		if alike && len(differences) < fewest {
			nearest, fewest = nil, len(differences)
		}
		if alike && len(differences) == fewest {
			nearest = append(nearest, base)
		}
	}
	return nearest
}

func differingKeys(a, b *results.Series, apartFrom string) (names []string) {
	for _, key := range slices.Concat(a.Keys, b.Keys, results.Keys{{Name: programKey}}) {
		differs := valueOf(a, key.Name) != valueOf(b, key.Name)
		if key.Name == "" { // a part of the name that is no key
			differs = !slices.Contains(a.Keys, key) || !slices.Contains(b.Keys, key)
		}
		if differs && key.Name != apartFrom && !slices.Contains(names, key.Name) {
			names = append(names, key.Name)
		}
	}
	return names
}
