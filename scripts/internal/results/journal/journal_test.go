package journal

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/plybench/plybench/scripts/internal/results"
)

func TestAJournalWritesOverALineThatACrashLeftUnfinished(t *testing.T) {
	path, whole := filepath.Join(t.TempDir(), "bench.txt"), results.Preamble(results.Settings{}, "")+"BenchmarkSearch/depth=4-2 1 5 ns/op\n"
	if err := os.WriteFile(path, []byte(whole+"BenchmarkSearch/depth=6-2 1 99999999999"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := AppendTo(path, "PASS\n"); err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != whole+"PASS\n" {
		t.Errorf("%v\n%s", err, got)
	}
}
