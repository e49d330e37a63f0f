package engine

import (
	"fmt"
	"strings"
	"testing"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/assert/cmp"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

func TestOptionsAreHeldToWhatTheEngineDeclares(t *testing.T) {
	const (
		four = "Threads type spin default 4 min 1 max 8"
		many = "Hash type spin default 16 min 1 max 64;Clear Hash type button;Ponder type check default false;" +
			"Style type combo default Solid var Solid var Very Risky;Book type string default <empty>"
	)
	for _, c := range []struct {
		declared, given string
		method          catalog.Method
		want            string
	}{
		{many, "hash=+8;clear  hash;ponder=TRUE;style=very risky;Book=a b", catalog.Method{}, "[{Hash 8} {Clear Hash } {Ponder true} {Style Very Risky} {Book a b}]"},
		{"", "Hash=8", catalog.Method{}, "declares none"},
		{many, "Hush=8", catalog.Method{}, `no option "Hush"`},
		{many, "Hash=65", catalog.Method{}, "from 1 to 64"},
		{many, "Hash=8MB", catalog.Method{}, "a whole number"},
		{many, "Ponder=1", catalog.Method{}, "one of true, false"},
		{many, "Style=Risky", catalog.Method{}, "one of Solid, Very Risky"},
		{many, "Clear Hash=true", catalog.Method{}, "takes no value"},
		{many, "Hash=8;hash=9", catalog.Method{}, "given twice"},
		{many, "Hash=8", catalog.Method{TableBytes: 8 << 20}, "given twice"},
		{many, "", catalog.Method{TableBytes: 1 << 30}, "from 1 to 64"},
		{many, "", catalog.Method{TableBytes: 1 << 10}, "at least 1MiB"},
		{many, "", catalog.Method{Threads: 2}, `no option "Threads"`},
		{many, "", catalog.Method{Threads: 1}, "[] <nil>"},
		{four, "", catalog.Method{Threads: 1}, "[{Threads 1}]"},
		{four, "", catalog.Method{}, "[{Threads 1}]"},
		{four, "Threads=2", catalog.Method{}, "[{Threads 2}]"},
		{four, "Threads=2", catalog.Method{Threads: 1}, "given twice"},
	} {
		each := func(list string) []string { return strings.FieldsFunc(list, func(r rune) bool { return r == ';' }) }
		var e engine
		var declared declarations
		for _, text := range each(c.declared) {
			declared = append(declared, declarationOf(text))
		}
		for _, text := range each(c.given) {
			option, err := runner.ParseOption(text)
			assert.NilError(t, err)
			e.options = append(e.options, option)
		}
		assert.Check(t, cmp.Contains(fmt.Sprint(e.optionsFor(c.method, declared)), c.want))
	}
}
