package resultfile

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/sheet"
	"github.com/plybench/plybench/scripts/internal/sys/files"
)

const maxTableBytes = 16 << 20

// tables keeps the lines of a file for as long as it may be a table of depth and time.
type tables struct {
	sheet.File
	size    int
	tooLong int // the first line that was
}

// newTables prepares for one file. Among others its series carry its alias, as a table
// does not say which program it timed.
func newTables(name, alias, depthKey string, amongOthers bool) *tables {
	t := &tables{File: sheet.File{Name: name, DepthKey: depthKey}}
	if amongOthers {
		t.Keys = results.Keys{{Name: "file", Value: strings.ReplaceAll(filepath.ToSlash(alias), "/", "_")}}
	}
	return t
}

// hasResults reports whether the file is in the Go benchmark format. A table in that is only logging.
func (p *parser) hasResults() bool { return p.kept || p.Run != nil }

func (t *tables) keep(line files.Line) {
	t.size += len(line.Text) + 1
	if t.size > maxTableBytes {
		t.Lines = nil
		return
	}
	t.Lines = append(t.Lines, string(line.Text))
	if line.TooLong && t.tooLong == 0 {
		t.tooLong = line.Number
	}
}

// readInto adds the tables to set, which was as earlier before this file.
func (t *tables) readInto(set *results.Set, earlier results.Set) error {
	if t.size > maxTableBytes {
		return fmt.Errorf("%s: %w, and it is larger than the limit of %d MiB for a table", t.Name, results.ErrNoResults, maxTableBytes>>20)
	}
	asResults := set.Warnings // what was wrong with the lines as results does not hold for a table
	set.Warnings, set.Crash, set.Unfinished = earlier.Warnings, earlier.Crash, earlier.Unfinished
	if t.tooLong > 0 {
		set.Warn(fmt.Sprintf("%s:%d", t.Name, t.tooLong), "a line of more than %d bytes was left out", files.MaxLine)
	}
	samples, err := t.Read(set)
	if err != nil || samples > 0 {
		return err
	}
	if len(set.Warnings) < len(asResults) {
		set.Warnings = asResults
	}
	return fmt.Errorf("%s: %w, nor a table with a depth and a time in any row", t.Name, results.ErrNoResults)
}
