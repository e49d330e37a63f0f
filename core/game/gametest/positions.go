package gametest

import (
	"fmt"
	"reflect"
	"slices"
)

// positions compares values of a type that need not be comparable.
type positions[P any] struct {
	// flat says that a P refers to nothing outside itself, so that a copy of it is
	// a true record and == can compare two.
	flat bool
}

func newPositions[P any]() positions[P] { return positions[P]{isFlat(reflect.TypeFor[P]())} }

func isFlat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return isFlat(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if !isFlat(field.Type) {
				return false
			}
		}
		return true
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface, reflect.Func:
		return false
	default:
		return true
	}
}

func (c positions[P]) equal(a, b P) bool {
	if c.flat {
		return any(a) == any(b)
	}
	return reflect.DeepEqual(a, b)
}

func (c positions[P]) allEqual(a, b []P) bool { return slices.EqualFunc(a, b, c.equal) }

// contents records what p holds in slices and maps, which a copy of p would share.
func (c positions[P]) contents(p *P) string {
	if c.flat {
		return ""
	}
	return fmt.Sprint(*p)
}
