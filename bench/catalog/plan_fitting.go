package catalog

import "slices"

// fitting remembers each time that a value of a list was tried.
type fitting []trial

type trial struct {
	value any
	fault error // nil if the value suited
}

// keep returns the values that pass check.
func keep[T comparable](f *fitting, values []T, check func(T) error) []T {
	return slices.DeleteFunc(slices.Clone(values), func(value T) bool {
		fault := check(value)
		*f = append(*f, trial{value, fault})
		return fault != nil
	})
}

// err says what is wrong with the first value that has suited nothing.
func (f *fitting) err() error {
	for _, t := range *f {
		if !slices.Contains(*f, trial{t.value, nil}) {
			return t.fault
		}
	}
	return nil
}
