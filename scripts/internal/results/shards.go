package results

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxShards is the most parts that a study can be split into.
const MaxShards = 1000

// MissingShards says, for each sharded study in s that is not whole, what it lacks.
func (s *Set) MissingShards() []string {
	type study struct {
		plan   string
		shards int
	}
	var studies []study
	present := map[study]map[int]bool{}
	for _, run := range s.Runs {
		id := study{run.Settings.Plan, min(run.Settings.Shards, MaxShards)}
		if present[id] == nil {
			studies, present[id] = append(studies, id), map[int]bool{}
		}
		present[id][run.Settings.Shard] = true
	}
	var gaps []string
	for _, id := range studies {
		var missing []string
		for shard := 1; shard <= id.shards; shard++ {
			if !present[id][shard] {
				missing = append(missing, strconv.Itoa(shard)+"/"+strconv.Itoa(id.shards))
			}
		}
		if len(missing) == 1 {
			gaps = append(gaps, fmt.Sprintf("shard %s is missing", missing[0]))
		} else if len(missing) > 1 {
			gaps = append(gaps, fmt.Sprintf("shards %s are missing", strings.Join(missing, ", ")))
		}
	}
	return gaps
}

// ShardFileName is [FileName] for one shard of a run.
func ShardFileName(shard, shards int) string { return fmt.Sprintf("bench-%d-of-%d.txt", shard, shards) }
