package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/results"
)

// parseShard reads --shard, and returns zeros if it was not given.
func parseShard(cmd *cobra.Command, text string) (shard, shards int, err error) {
	if !cmd.Flags().Changed("shard") {
		return 0, 0, nil
	}
	i, n, _ := strings.Cut(text, "/")
	shard, _ = strconv.Atoi(i) // what is no number is 0, and so out of range
	shards, _ = strconv.Atoi(n)
	if shard < 1 || shard > shards || shards > results.MaxShards {
		err = fmt.Errorf("--shard %q is not I/N with I from 1 to N, and N at most %d", text, results.MaxShards)
	}
	return shard, shards, err
}
