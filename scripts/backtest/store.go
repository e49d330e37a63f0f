package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/sys/files"
)

var storeFolder = flag.String("store", filepath.Join("results", "backtest"), "the folder that keeps the real games and searches, so that a run resumes")

// record is the path of what real runs have shown of one case.
type record string

func recordOf(format string, arguments ...any) record {
	return record(filepath.Join(*storeFolder, chart.Slug(fmt.Sprintf(format, arguments...))+".json"))
}

// load leaves value as it is if nothing has been saved.
func (r record) load(value any) error {
	stored, err := os.ReadFile(string(r))
	if err == nil {
		err = json.Unmarshal(stored, value)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", r, err)
	}
	return nil
}

func (r record) save(value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return files.Replace(string(r), text)
}
