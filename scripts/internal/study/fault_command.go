package study

import (
	"slices"
	"strings"

	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// withPaths gives the commands that show a fault again the folders that the results file leaves
// out, so that they can be run from the terminal as they stand.
func withPaths(c results.PlayCheck, program *programs.Program) *results.PlayCheck {
	var pairs []string
	for flag := range slices.Chunk(program.Flags(), 2) {
		for _, start := range []string{flag[0] + " ", flag[0] + " '"} {
			pairs = append(pairs, start+human.WithoutPaths(flag[1]), start+flag[1])
		}
	}
	c.Faults = slices.Clone(c.Faults)
	for i, f := range c.Faults {
		c.Faults[i].Command = strings.NewReplacer(pairs...).Replace(f.Command)
	}
	return &c
}
