package study

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/plybench/plybench/scripts/internal/arena/tournament"
	"github.com/plybench/plybench/scripts/internal/render/report"
	"github.com/plybench/plybench/scripts/internal/render/scoreboard"
	"github.com/plybench/plybench/scripts/internal/sys/outfile"
)

const standingsFile = "standings.csv"

// TournamentFiles are the paths of a tournament's write-up.
type TournamentFiles struct{ Page, Standings string }

// TournamentFilesIn returns those of a folder that is for them.
func TournamentFilesIn(dir string) TournamentFiles {
	return TournamentFiles{filepath.Join(dir, report.HTMLFile), filepath.Join(dir, standingsFile)}
}

// TournamentFilesBeside returns those that are named after the file of the games.
func TournamentFilesBeside(games string) TournamentFiles {
	stem := strings.TrimSuffix(games, filepath.Ext(games)) + "-"
	return TournamentFiles{stem + report.HTMLFile, stem + standingsFile}
}

// Save writes the standings even if the page cannot be made.
func (f TournamentFiles) Save(r *tournament.Result, cover report.Cover) error {
	sheet, errSheet := scoreboard.CSV(r)
	if errSheet == nil {
		errSheet = outfile.Write(f.Standings, sheet)
	}
	page, errPage := scoreboard.Page(r, cover.Title, cover.Author)
	if errPage == nil {
		errPage = outfile.Write(f.Page, page)
	}
	return errors.Join(errSheet, errPage)
}
