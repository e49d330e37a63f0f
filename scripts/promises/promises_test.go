// Package promises holds this version to what earlier releases offered: their commands,
// flags, JSON fields and make targets, and the files that they wrote. testdata has a folder for
// each release, which TestRecord writes once and nothing changes afterwards.
package promises

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/scripts/cli"
)

const repository = "../.."

// What the folder of a release holds.
const (
	runsFolder   = "runs"
	commandsFile = "commands.txt"
	fieldsFile   = "fields.txt"
	targetsFile  = "targets.txt"
	seriesFile   = "series.txt"
)

var (
	record       = flag.String("record", "", "store a release in testdata under this `NAME`")
	recordTree   = flag.String("tree", repository, "with -record, the absolute path of the release's source")
	recordBinary = flag.String("binary", string(current), "with -record, the absolute path of the release's program")
)

// TestMain also makes this binary answer to the names of the programs that the tests run.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){string(current): cli.Main, "agent": agent})
}

func TestRecord(t *testing.T) {
	if *record == "" {
		t.Skip("no -record was given")
	}
	release, p := filepath.Join("testdata", *record), program(*recordBinary)
	assert.NilError(t, os.Mkdir(release, 0o777), "a release is recorded only once")
	writeList(t, filepath.Join(release, commandsFile), p.commands(t))
	writeList(t, filepath.Join(release, targetsFile), makeTargets(t, *recordTree))

	work, runs := t.TempDir(), filepath.Join(release, runsFolder)
	writeList(t, filepath.Join(release, fieldsFile), p.fields(t, work))
	assert.NilError(t, os.CopyFS(runs, os.DirFS(filepath.Join(work, runsFolder))))
	write(t, filepath.Join(runs, "reference", "bench.txt"), read(t, filepath.Join(*recordTree, "results", "reference", "bench.txt")))
	for _, run := range glob(t, runs, "*") {
		writeList(t, filepath.Join(run, seriesFile), p.reportedSeries(t, run))
	}
}

// program is a plybench binary, by its path or its name.
type program string

// current is this version.
const current program = "plybench"

// run fails the test unless the program succeeds or has a finding.
func (p program) run(t *testing.T, dir string, args ...string) (stdout, stderr string) {
	t.Helper()
	const finding = 1
	var messages strings.Builder
	cmd := exec.CommandContext(t.Context(), string(p), args...)
	cmd.Dir, cmd.Stderr = dir, &messages
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != finding) {
		t.Fatalf("plybench %q: %v\n%s", args, err, &messages)
	}
	return string(out), messages.String()
}

// missing returns the lines of any release's list that are not among those offered now.
func missing(t *testing.T, list string, offered []string) (lost []string) {
	t.Helper()
	for _, path := range glob(t, "testdata", "*", list) {
		for _, line := range readList(t, path) {
			if !slices.Contains(offered, line) {
				lost = append(lost, path+": "+line)
			}
		}
	}
	return lost
}

func failOn(t *testing.T, lost []string) {
	t.Helper()
	if len(lost) > 0 {
		t.Errorf("a release had these, and they must remain:\n%s", strings.Join(lost, "\n"))
	}
}

// glob fails the test if nothing matches, so that a lost folder cannot pass for a kept promise.
func glob(t *testing.T, pattern ...string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(pattern...))
	assert.NilError(t, err)
	assert.Assert(t, len(paths) > 0, "nothing matches %q", pattern)
	return paths
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	assert.NilError(t, err)
	return string(data)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	assert.NilError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	assert.NilError(t, os.WriteFile(path, []byte(text), 0o666))
}

func readList(t *testing.T, path string) []string {
	t.Helper()
	return strings.FieldsFunc(read(t, path), func(r rune) bool { return r == '\n' || r == '\r' })
}

func writeList(t *testing.T, path string, lines []string) {
	t.Helper()
	write(t, path, strings.Join(sortedSet(lines), "\n")+"\n")
}

func sortedSet(lines []string) []string { return slices.Compact(slices.Sorted(slices.Values(lines))) }
