package cli

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/measure/series"
)

// setFlag is --positions: a set file, or how many positions to make.
type setFlag struct {
	text string
	// lines are those of the file, once it has been read.
	lines *positions.Set
}

// defaultSeed is that of the set that --positions N stands for.
const defaultSeed = 1

func addSetFlag(cmd *cobra.Command) *setFlag {
	f := new(setFlag)
	cmd.Flags().StringVar(&f.text, "positions", "", "take each position of this `SET`: a file, or a number N for the set that \"positions --count N\" prints")
	return f
}

func (f *setFlag) given(cmd *cobra.Command) bool { return cmd.Flags().Changed("positions") }

// read returns the lines of the file, or else the number of positions to make.
func (f *setFlag) read(cmd *cobra.Command) (lines *positions.Set, count int, err error) {
	count, err = strconv.Atoi(f.text)
	switch {
	case f.text == "":
		return nil, 0, errors.New("--positions is empty")
	case err == nil && (count < 1 || count > positions.Most):
		return nil, 0, fmt.Errorf("--positions must be a file, or a number from 1 to %d", positions.Most)
	case err == nil:
		return nil, count, nil
	case f.lines == nil:
		f.lines, err = positions.ReadLines(f.text, cmd.InOrStdin())
		return f.lines, 0, err
	}
	return f.lines, 0, nil
}

// open returns the set, for a game and its start.
func (f *setFlag) open(cmd *cobra.Command, base catalog.Setup) (*positions.Set, error) {
	lines, count, err := f.read(cmd)
	if err != nil {
		return nil, err
	}
	switch {
	case !series.KnowsRules(base.Game) && lines == nil:
		return nil, fmt.Errorf("plybench cannot make positions of %.60s, whose rules it does not know; give --positions a file", base.Game)
	case !series.KnowsRules(base.Game) && base.Position+base.Moves != "":
		return nil, fmt.Errorf("the lines of a set of %.60s are passed on as they are, so leave out --position and --moves", base.Game)
	case !series.KnowsRules(base.Game):
		return lines, nil
	case lines != nil:
		return lines.In(cmd.Context(), base)
	}
	start, err := base.Open()
	if err != nil {
		return nil, err
	}
	return positions.Generate(cmd.Context(), start, count, defaultSeed)
}

// openFrom is open for the position flags, which must have been read as start.
func (f *setFlag) openFrom(cmd *cobra.Command, start catalog.State) (*positions.Set, error) {
	base := start.Setup()
	if !cmd.Flags().Changed("size") && base.Position == "" {
		base.Size = "" // so that a line may give a board of any size
	}
	return f.open(cmd, base)
}
