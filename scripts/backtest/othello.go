//go:build othello

package main

import (
	"log"

	"github.com/plybench/plybench/bench/catalog"
)

// The example is a module of its own, so "make backtest" lays its files over this
// package, as othello.json lists them. They declare definition.
func init() {
	if err := catalog.AddGame(definition); err != nil {
		log.Fatal(err)
	}
	grounds = append(grounds, ground{boards: []catalog.Setup{{Game: definition.Name, Size: "8x8"}}})
}
