package journal

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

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

func TestAJournalKeepsAFileAsAnEditorSavedIt(t *testing.T) {
	run := results.Preamble(results.Settings{}, "") + "BenchmarkSearch/depth=4-2 1 5 ns/op\n"
	note := strings.TrimSpace(results.Lines(results.Note{Series: "Search", Stop: results.CompleteAt(4)}))
	for saved, joint := range map[string]string{
		strings.ReplaceAll(run, "\n", "\r"): "", strings.ReplaceAll(run, "\n", "\r\n"): "", "\uFEFF" + run: "",
		strings.TrimSpace(run): "\n", run + note: "\n", run + "my own remark": "\n",
	} {
		path := filepath.Join(t.TempDir(), "bench.txt")
		if err := errors.Join(os.WriteFile(path, []byte(saved), 0o666), AppendTo(path, "PASS\n")); err != nil {
			t.Fatal(err)
		}
		if got, _ := os.ReadFile(path); string(got) != saved+joint+"PASS\n" {
			t.Errorf("%q became %q", saved, got)
		}
	}
}

func TestAJournalLeavesAloneWhatItCannotAddTo(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(results.Preamble(results.Settings{}, ""))
	for saved, why := range map[string]string{wide: "UTF-16", "goos: linux\rBenchmarkX 1 5 ns/op\r": "something other"} {
		path := filepath.Join(t.TempDir(), "bench.txt")
		err := cmp.Or(os.WriteFile(path, []byte(saved), 0o666), AppendTo(path, "PASS\n"))
		if got, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), why) || string(got) != saved {
			t.Errorf("%v, and %q became %q", err, saved, got)
		}
	}
}
