package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/files"
)

// maxDiagramBytes is many times the largest board, drawn with every ornament.
const maxDiagramBytes = 256 << 10

// startFlags are the position flags that never take a list.
type startFlags struct {
	// warnedOfRules keeps the warning of an unknown game from being given for each program.
	warnedOfRules bool

	setup   catalog.Setup
	file    string
	diagram *catalog.Diagram
}

func (f *startFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.setup.Position, "position", "", "start from this `TEXT`, such as \"BWBW/W..B/BWBW/WBWB b\"")
	flags.StringVar(&f.file, "position-file", "", "start from the diagram in this `FILE`, or - for stdin")
	flags.StringVar(&f.setup.Side, "side", "", "the `SIDE` to move, b or w, where the position does not say")
	flags.StringVar(&f.setup.Moves, "moves", "", "play these `MOVES` first, such as \"d5 e5 b5-d5\"")
}

// read completes the setup, from the position file if there is one.
func (f *startFlags) read(cmd *cobra.Command) (catalog.Setup, error) {
	setup := f.setup
	switch given := cmd.Flags().Changed; {
	case given("position") && given("position-file"):
		return setup, errors.New("give --position or --position-file, not both")
	case given("position") && setup.Position == "":
		return setup, errors.New("--position is empty")
	case given("position-file"):
		lines, name, err := files.ReadLines(f.file, cmd.InOrStdin(), maxDiagramBytes)
		if err != nil {
			return setup, err
		}
		diagram, err := catalog.ReadDiagram(setup.Game, name, lines)
		if err != nil {
			return setup, err
		}
		f.diagram = &diagram
		return diagram.Apply(setup)
	}
	return setup, nil
}

// locate points an error about the position at the file that it came from.
func (f *startFlags) locate(err error) error {
	if f.diagram == nil {
		return err
	}
	return f.diagram.Locate(err)
}

// positionFlags name one position.
type positionFlags struct{ startFlags }

func addPositionFlags(cmd *cobra.Command) *positionFlags {
	f := new(positionFlags)
	cmd.Flags().StringVar(&f.setup.Game, "game", catalog.Games()[0].Name, "the `GAME`: "+gameNames())
	cmd.Flags().StringVar(&f.setup.Size, "size", "", "the board as `WxH`, or N for a square (default "+usualSizes()+")")
	cmd.Annotations = map[string]string{takesSwitches: oneValueEach}
	f.add(cmd)
	return f
}

// suit takes the game that the players were written for, unless the user has named one.
func (f *startFlags) suit(cmd *cobra.Command, players []runner.Spec) {
	if !cmd.Flags().Changed("game") {
		f.setup.Game = cmp.Or(programs.GameOf(cmd.Context(), players, referee.UsualMemory), f.setup.Game)
	}
}

func (f *positionFlags) open(cmd *cobra.Command) (catalog.State, error) {
	setup, err := f.read(cmd)
	if err != nil {
		return nil, err
	}
	setup.Switches = map[string]string{}
	for name, values := range givenSwitches(cmd) {
		setup.Switches[name] = values[0]
	}
	state, err := setup.Open()
	if err != nil {
		return nil, f.locate(err)
	}
	return state, state.Verify()
}
