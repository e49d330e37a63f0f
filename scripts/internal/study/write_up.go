package study

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/render/report"
	"github.com/plybench/plybench/scripts/internal/sys/files"
)

// PageFile is the form of a report to open first.
const PageFile = "report.html"

// SaveFigures writes each figure into dir as SVG and PNG, and returns the paths without
// their extensions.
func SaveFigures(w *files.Writer, dir string, figures []*chart.Figure) (paths []string, err error) {
	for i, name := range chart.Names(figures) {
		svg, errSVG := figures[i].SVG()
		png, errPNG := figures[i].PNG()
		if err := errors.Join(errSVG, errPNG); err != nil {
			return paths, err
		}
		if err := w.WriteTogether(dir, map[string][]byte{name + ".svg": svg, name + ".png": png}); err != nil {
			return paths, err
		}
		paths = append(paths, strings.TrimSuffix(w.Path(filepath.Join(dir, name+".svg")), ".svg"))
	}
	return paths, nil
}

// SaveReport writes the report into dir, with the CPU profiles of the folder profiles, if that is given.
func SaveReport(w *files.Writer, dir string, source report.Source, profiles string) error {
	for _, path := range FindProfiles(profiles) {
		_, hot, err := LoadProfile(path)
		if err != nil {
			return err
		}
		source.Profiles = append(source.Profiles, hot)
	}
	d := source.Document()
	page, errPage := d.HTML()
	pdf, errPDF := d.PDF()
	if err := errors.Join(errPage, errPDF); err != nil {
		return err
	}
	files := map[string][]byte{PageFile: page, "report.pdf": pdf, "results.csv": source.CSV()}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := w.Write(filepath.Join(dir, name), files[name]); err != nil {
			return err
		}
	}
	return saveMarkdown(w, dir, d)
}

// saveMarkdown names the folder of the pictures after the text, so that a text that is kept keeps its pictures.
func saveMarkdown(w *files.Writer, dir string, d *document.Document) error {
	name, err := w.FreeName(dir, "report.md")
	if err != nil {
		return err
	}
	folder := strings.TrimSuffix(name, ".md") + "-figures"
	pictures, err := d.Pictures(folder)
	if err != nil {
		return err
	}
	if err := w.WriteTogether(dir, pictures); err != nil {
		return err
	}
	for picture := range pictures { // all are in one folder, which may have had to take a fresh name
		folder = filepath.Base(filepath.Dir(w.Path(filepath.Join(dir, picture))))
	}
	return w.Write(filepath.Join(dir, name), d.Markdown(folder))
}

// ProfilesBeside returns the profiles folder of the study that wrote file, or "".
func ProfilesBeside(file string) string {
	run := filepath.Dir(file)
	if filepath.Base(filepath.Dir(run)) != resultsFolder {
		return ""
	}
	return filepath.Join(run, "..", "..", profilesFolder, filepath.Base(run))
}
