package catalog

import "slices"

// fitting remembers which values of a list have suited anything.
type fitting struct {
	order  []any
	faults map[any]error // nil for a value that has suited
}

func (f *fitting) note(value any, fault error) {
	if _, seen := f.faults[value]; !seen {
		if f.faults == nil {
			f.faults = map[any]error{}
		}
		f.order, f.faults[value] = append(f.order, value), fault
	} else if fault == nil {
		f.faults[value] = nil
	}
}

// keep returns the values that pass check.
func keep[T comparable](f *fitting, values []T, check func(T) error) []T {
	return slices.DeleteFunc(slices.Clone(values), func(value T) bool {
		fault := check(value)
		f.note(value, fault)
		return fault != nil
	})
}

// err says what is wrong with the first value that has suited nothing.
func (f *fitting) err() error {
	for _, value := range f.order {
		if fault := f.faults[value]; fault != nil {
			return fault
		}
	}
	return nil
}
