package study

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/render/report"
	"github.com/plybench/plybench/scripts/internal/sys/outfile"
)

// SaveFigures writes each figure into dir as SVG and PNG, and returns the paths without
// their extensions.
func SaveFigures(dir string, figures []*chart.Figure) (paths []string, err error) {
	for i, name := range chart.Names(figures) {
		path := filepath.Join(dir, name)
		svg, errSVG := figures[i].SVG()
		png, errPNG := figures[i].PNG()
		if err := errors.Join(errSVG, errPNG); err != nil {
			return paths, err
		}
		if err := errors.Join(outfile.Write(path+".svg", svg), outfile.Write(path+".png", png)); err != nil {
			return paths, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

// SaveReport writes the report into dir, with the CPU profiles of the folder profiles, if that is
// given. It returns what the user should know of it.
func SaveReport(dir string, source report.Source, profiles string) (warnings []string, err error) {
	for _, path := range FindProfiles(profiles) {
		_, hot, err := LoadProfile(path)
		if err != nil {
			return nil, err
		}
		if hot.Title == path { // it has none of its own, and a report is no place for a path
			hot.Title = filepath.Base(path)
		}
		source.Profiles = append(source.Profiles, hot)
	}
	name, err := freeName(dir)
	if err != nil {
		return nil, err
	}
	if name != usualName {
		warnings = []string{fmt.Sprintf("%s has been edited, so it is left as it is, with its figures; the new one is %s.md", filepath.Join(dir, usualName+".md"), name)}
	}
	files, err := report.Files(source, name)
	if err != nil {
		return nil, err
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if err := outfile.Write(filepath.Join(dir, filepath.FromSlash(path)), files[path]); err != nil {
			return nil, err
		}
	}
	return warnings, nil
}

const usualName = "report"

// freeName returns the first of report, report-2 and so on whose Markdown in dir holds no work of the user's.
func freeName(dir string) (string, error) {
	for name, n := usualName, 2; ; name, n = fmt.Sprint(usualName, "-", n), n+1 {
		text, err := os.ReadFile(filepath.Join(dir, name+".md"))
		switch {
		case errors.Is(err, fs.ErrNotExist) || err == nil && (len(text) == 0 || document.IsUnedited(text)):
			return name, nil
		case err != nil:
			return "", err
		}
	}
}

// ProfilesBeside returns the profiles folder of the study that wrote file, or "".
func ProfilesBeside(file string) string {
	run := filepath.Dir(file)
	if filepath.Base(filepath.Dir(run)) != resultsFolder {
		return ""
	}
	return filepath.Join(run, "..", "..", profilesFolder, filepath.Base(run))
}
