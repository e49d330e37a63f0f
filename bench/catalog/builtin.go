package catalog

import (
	"errors"

	"github.com/plybench/plybench/core/connect4"
	"github.com/plybench/plybench/core/fanorona"
	"github.com/plybench/plybench/core/konane"
)

func init() {
	err := errors.Join(
		AddGame(konane.Small()), AddGame(konane.Large()),
		AddGame(fanorona.Definition()),
		AddGame(connect4.Definition()),
	)
	if err != nil {
		panic(err)
	}
	// Their own tests hold these to the contract, so Verify need not.
	for _, g := range games {
		g.builtIn = true
		for i := range g.Evaluations {
			g.Evaluations[i].builtIn = true
		}
	}
}
