package study

import (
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
	return TournamentFiles{filepath.Join(dir, PageFile), filepath.Join(dir, standingsFile)}
}

// TournamentFilesBeside returns those that are named after the file of the games.
func TournamentFilesBeside(games string) TournamentFiles {
	stem := strings.TrimSuffix(games, filepath.Ext(games)) + "-"
	return TournamentFiles{stem + PageFile, stem + standingsFile}
}

// Save writes the standings even if the page cannot be made.
func (f TournamentFiles) Save(w *outfile.Writer, r *tournament.Result, cover report.Cover) error {
	if err := w.Write(f.Standings, scoreboard.CSV(r)); err != nil {
		return err
	}
	page, err := scoreboard.Page(r, cover.Title, cover.Author)
	if err != nil {
		return err
	}
	return w.Write(f.Page, page)
}
