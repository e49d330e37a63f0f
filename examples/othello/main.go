// Othello is plybench with one more game. Copy this folder to start on your own:
// rules.go plays the game, notation.go names its positions and moves,
// evaluations.go scores it, and definition.go declares all that to plybench.
package main

import (
	"log"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/cli"
)

func main() {
	if err := catalog.AddGame(definition); err != nil {
		log.Fatal(err)
	}
	cli.Main()
}
