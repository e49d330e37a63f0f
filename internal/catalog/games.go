// Package catalog sets up the built-in games from their names and settings, and
// hides their position types, so that a command is written once for all.
package catalog

import (
	"fmt"
	"strings"

	"github.com/plybench/plybench/core/fanorona"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/konane"
)

// Game describes a built-in game.
type Game struct {
	Name        string
	Size        game.Size // the default
	StudySizes  []string
	Evaluations []string // the default first
	// FixedOrder says that the rules fix the order of the moves, and so the
	// counts of alpha-beta.
	FixedOrder bool
	// Lined says that stones stand on points joined by lines, not on squares.
	Lined bool

	switches []string // the rule flags that apply
	initial  func(width, height int) (string, error)
	// impliedMover returns the side to move on a board that can only be the
	// start of a game.
	impliedMover func(board, initial game.Board) (game.Side, bool)
	open         func(o *origin) (State, error)
}

// Games lists the built-in games, the default first.
var Games = []*Game{
	{
		Name: "konane", Size: game.Size{Width: 8, Height: 8}, Evaluations: konane.Evaluations(),
		StudySizes: []string{"4x4", "6x6", "8x8", "10x10", "18x18"},
		FixedOrder: true, switches: []string{"opening"},
		initial: konane.Initial, impliedMover: konaneMover, open: openKonane,
	},
	{
		Name: "fanorona", Size: game.Size{Width: 9, Height: 5}, Evaluations: fanorona.Evaluations(),
		StudySizes: []string{"5x5", "7x5", "9x5"},
		Lined:      true, switches: []string{"ply", "pass", "same-direction"},
		initial: fanorona.Initial, impliedMover: fanoronaMover, open: openFanorona,
	},
}

// FindGame returns the game with the given name; the empty name is the default.
func FindGame(name string) (*Game, error) {
	var names []string
	for _, g := range Games {
		if name == "" || strings.EqualFold(name, g.Name) {
			return g, nil
		}
		names = append(names, g.Name)
	}
	return nil, fmt.Errorf("unknown game %.60q: choose from %s", name, strings.Join(names, ", "))
}

// initialBoard returns the start of g on a board of the given size.
func (g *Game) initialBoard(size game.Size) (game.Board, error) {
	text, err := g.initial(size.Width, size.Height)
	if err != nil {
		return game.Board{}, err
	}
	return game.ParseBoard(text)
}

func openKonane(o *origin) (State, error) {
	rules := konane.Rules{Opening: konane.Opening(o.setup.Opening)}
	if max(o.board.Width, o.board.Height) <= konane.SmallSide {
		g, p, err := konane.NewSmall(o.board.String(), rules)
		return newState(o, g, p), err
	}
	g, p, err := konane.NewLarge(o.board.String(), rules)
	return newState(o, g, p), err
}

func konaneMover(board, _ game.Board) (game.Side, bool) {
	holes := board.Find(game.Empty)
	if len(holes) != 1 {
		return game.Dark, len(holes) == 0
	}
	// One hole is the first removal only if the stone that it lacks was dark.
	lightStones := board.Find(game.LightStone)
	return game.Light, len(lightStones) > 0 && lightStones[0].Even() != holes[0].Even()
}

func openFanorona(o *origin) (State, error) {
	rules := fanorona.Rules{Steps: o.setup.Ply == Step, NoPass: o.setup.NoPass, SameDirection: o.setup.SameDirection}
	g, p, err := fanorona.New(o.board.String(), rules)
	return newState(o, g, p), err
}

func fanoronaMover(board, initial game.Board) (game.Side, bool) {
	return initial.Mover, string(board.Stones) == string(initial.Stones)
}
