package resultfile

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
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
		run + "Unit 3 is due on Friday": "\n", run + "cpu: it ran hot": "\n", run + "BenchmarkSearch was slow today": "\n", run + "Benchmarks": "\n",
		run + "# plybench was slow today": "\n", run + note + " and why": "\n", run + "B": "\n", results.Header(machine.This()): "",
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
	for saved, why := range map[string]string{
		wide: "UTF-16", "goos: linux\rBenchmarkX 1 5 ns/op\r": "something other", "Unit 1: search\nUnit 2: games\n": "something other",
		"Unit 1": "something other", "cpu: 8 cores\n": "something other", "# plybench notes\n": "something other",
	} {
		path := filepath.Join(t.TempDir(), "bench.txt")
		err := cmp.Or(os.WriteFile(path, []byte(saved), 0o666), AppendTo(path, "PASS\n"))
		if got, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), why) || string(got) != saved {
			t.Errorf("%v, and %q became %q", err, saved, got)
		}
	}
}

func TestAJournalCarriesOnFromACrashAtAnyByte(t *testing.T) {
	sample := results.ResultLine("Search/depth=4-2", 1, []bench.Metric{{Value: 12345, Unit: bench.UnitTime}})
	run := results.Preamble(results.Settings{}, "") + sample + sample
	path := filepath.Join(t.TempDir(), "bench.txt")
	for end := range len(run) {
		if err := os.WriteFile(path, []byte(run[:end]), 0o666); err != nil {
			t.Fatal(err)
		}
		j, _, err := OpenJournal(path)
		if err != nil {
			t.Fatalf("after %q: %v", run[:end], err)
		}
		kept := run[:int64(end)-j.torn]
		if err := j.Close(); err != nil || !strings.HasPrefix(kept, run[:strings.LastIndex(run[:end], "\n")+1]) {
			t.Fatalf("%v, and %q became %q", err, run[:end], kept)
		}
		set, err := Read(strings.NewReader(kept+"\n"+run), "f")
		if err != nil || len(set.Warnings) > 0 || len(set.Benchmarks) != 1 || slices.Min(set.Benchmarks[0].Values(bench.UnitTime)) != 12345 {
			t.Errorf("after %q: %v, %q", kept, err, set.Warnings)
		}
	}
}

func TestAJournalKeepsWhatIsAddedWhileItIsOpen(t *testing.T) {
	path, run := filepath.Join(t.TempDir(), "bench.txt"), results.Preamble(results.Settings{}, "")
	j, _, err := OpenJournal(path)
	if err != nil {
		t.Fatal(err)
	}
	err = errors.Join(j.Append(run), os.WriteFile(path, []byte(run+"a remark of my own"), 0o666), j.Append("PASS\n"), j.Close())
	if got, _ := os.ReadFile(path); err != nil || string(got) != run+"a remark of my own\nPASS\n" {
		t.Errorf("%v\n%s", err, got)
	}
}
