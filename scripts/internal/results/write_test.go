package results

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/plybench/plybench/bench"
)

// runAt is what a sweep by the given commit might write.
func runAt(commit string, nanoseconds float64) string {
	text := Header(Machine{OS: "linux", Arch: "amd64", CPU: "Toy"}) + Lines(Note{Run: &Run{Format: Format, Commit: commit}})
	for i := range 6 {
		text += ResultLine("Search/depth=4-2", 10, []bench.Metric{{Value: nanoseconds + float64(i), Unit: bench.UnitTime}, {Value: 217, Unit: bench.UnitNodes}})
	}
	return text + Lines(Note{Series: "Search", Stop: &Stop{Reason: Failed, Depth: 6, Detail: "one line\nkey: " + commit}})
}

func TestPlainBenchstatComparesRunsOfTwoCommits(t *testing.T) {
	var paths []string
	for i, commit := range []string{"aaaa", "bbbb"} {
		paths = append(paths, filepath.Join(t.TempDir(), "bench.txt"))
		if err := os.WriteFile(paths[i], []byte(runAt(commit, 2000*float64(i+1))), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	output, err := exec.CommandContext(t.Context(), "go", "tool", "benchstat", paths[0], paths[1]).CombinedOutput()
	if err != nil || !strings.Contains(string(output), "+99.88% (p=0.002 n=6)") {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestTheCountsOfASetAreNotDeclaredExact(t *testing.T) {
	for positions, exact := range map[int]bool{0: true, 5: false} {
		if preamble := Preamble(Settings{Positions: positions}, ""); strings.Contains(preamble, "assume=exact") != exact {
			t.Errorf("for %d positions:\n%s", positions, preamble)
		}
	}
}
