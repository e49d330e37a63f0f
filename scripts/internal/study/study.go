// Package study runs the stages of an experiment in order, and decides which file goes where.
package study

import (
	"context"
	"encoding/json"
	"path/filepath"
	"time"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/report"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/files"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// Each of these holds a folder for every run.
const (
	resultsFolder  = "results"
	plotsFolder    = "plots"
	profilesFolder = "profiles"
)

// Study is the whole experiment: a sweep, real searches of its cutoffs, matches, profiles, figures and the report.
type Study struct {
	Sweep
	// Out holds the three folders, and Name is that of this run in each.
	Out, Name string
	Cover     report.Cover
	Fonts     *chart.Fonts
	// Writer writes all but the results file.
	Writer *files.Writer
}

// Results returns the folder of the results and the report.
func (s Study) Results() string { return s.folder(resultsFolder) }

func (s Study) folder(kind string) string { return filepath.Join(s.Out, kind, s.Name) }

// File returns the path of the results file.
func (s Study) File() string {
	if s.Settings.Shards > 1 {
		return filepath.Join(s.Results(), results.ShardFileName(s.Settings.Shard, s.Settings.Shards))
	}
	return filepath.Join(s.Results(), results.FileName)
}

// Run carries out what is left of the study. A shard ends before the write-up.
func (s Study) Run(ctx context.Context, meter *progress.Meter) (*cutoffs.Findings, error) {
	if err := s.passOpenings(ctx, meter); err != nil {
		return nil, err
	}
	s.chooseChecks() // with or without Check
	for _, e := range s.mainEntries() {
		e.WholeGame = e.Set == nil && e.NoGames() == nil // whatever rules the program takes for granted
	}
	if _, err := s.Sweep.Run(ctx, s.File(), meter); err != nil {
		return nil, err
	}
	findings, err := s.verify(ctx, meter)
	if err == nil {
		err = s.playOpponents(ctx, findings, meter)
	}
	if err != nil {
		return nil, err
	}
	if err := s.profile(ctx, findings, meter); err != nil || s.Settings.Shards > 1 {
		return findings, err
	}
	meter.Update("drawing the figures and the report", 5*time.Second)
	return findings, s.writeUp(findings)
}

func (s Study) writeUp(findings *cutoffs.Findings) error {
	forecasts, err := json.MarshalIndent(findings.Forecasts(), "", "  ")
	if err != nil {
		return err
	}
	if err := s.Writer.Write(filepath.Join(s.Results(), "forecast.json"), append(forecasts, '\n')); err != nil {
		return err
	}
	figures, err := chart.Figures(s.Fonts, findings)
	if err != nil {
		return err
	}
	if _, err := SaveFigures(s.Writer, s.folder(plotsFolder), figures); err != nil {
		return err
	}
	return SaveReport(s.Writer, s.Results(), report.Source{Findings: findings, Figures: figures, Fonts: s.Fonts, Cover: s.Cover}, s.folder(profilesFolder))
}
