package study

import (
	"github.com/plybench/plybench/scripts/internal/arena/contest"
	"github.com/plybench/plybench/scripts/internal/render/report"
	"github.com/plybench/plybench/scripts/internal/render/scoreboard"
	"github.com/plybench/plybench/scripts/internal/sys/files"
)

// StandingsFile is the CSV of a tournament.
const StandingsFile = "standings.csv"

// SaveTournament writes the standings, even if the page cannot be made, and the page. prefix starts both paths.
func SaveTournament(w *files.Writer, prefix string, r *contest.Standings, cover report.Cover) error {
	if err := w.Write(prefix+StandingsFile, scoreboard.CSV(r)); err != nil {
		return err
	}
	page, err := scoreboard.Page(r, cover.Title, cover.Author)
	if err != nil {
		return err
	}
	return w.Write(prefix+PageFile, page)
}
