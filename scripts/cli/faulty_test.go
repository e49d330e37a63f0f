package cli

import (
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
)

// faultyPerft is a move generator with one of the faults that public ones have, run
// as "faulty FAULT POSITION DEPTH".
func faultyPerft() {
	fault, position := os.Args[1], os.Args[2]
	depth, _ := strconv.Atoi(os.Args[3])
	if fault == "doubled" {
		state, err := catalog.Setup{Game: "fanorona", Position: position}.Open()
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(doubledChains(state, depth))
		return
	}
	board, err := game.ParseBoard(position)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("leaves:", flatKonane(board, depth, fault))
}

// doubledChains lists every turn that goes on after its first capture twice.
func doubledChains(s catalog.State, depth int) (leaves int) {
	if depth == 0 {
		return 1
	}
	for i, move := range s.Moves() {
		leaves += min(strings.Count(move, "-"), 2) * doubledChains(s.After(i), depth-1)
	}
	return leaves
}

// flatKonane knows only jumps, on a board kept as one array.
func flatKonane(b game.Board, depth int, fault string) (leaves int) {
	if depth == 0 {
		return 1
	}
	own, foe := game.StoneOf(b.Mover), game.StoneOf(b.Mover.Other())
	for from, stone := range b.Stones {
		for _, step := range []int{-b.Width, 1, b.Width, -1} {
			next := game.Board{Size: b.Size, Stones: slices.Clone(b.Stones), Mover: b.Mover.Other()}
			for at, hops := from, 1; stone == own && (hops < 3 || fault != "no-triple"); at, hops = at+2*step, hops+1 {
				to := at + 2*step
				wraps := step*step == 1 && to/b.Width != at/b.Width
				if to < 0 || to >= b.Area() || wraps && fault != "wrap" || b.Stones[at+step] != foe || b.Stones[to] != game.Empty {
					break
				}
				next.Stones[at], next.Stones[at+step], next.Stones[to] = game.Empty, game.Empty, own
				leaves += flatKonane(next, depth-1, fault)
			}
		}
	}
	return leaves
}
