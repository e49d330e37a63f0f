package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

const referenceFile = repository + "/results/reference/" + results.FileName

func TestTheCutoffsInTheDocsWereMeasuredInTheReferenceRun(t *testing.T) {
	set, err := resultfile.ReadFiles(nil, referenceFile)
	if err != nil || len(set.Warnings) > 0 {
		t.Fatal(err, set.Warnings)
	}
	findings, err := cutoffs.Find(set, results.DepthKey, 30)
	if err != nil {
		t.Fatal(err)
	}
	titles := map[string]string{"konane 8x8": "Konane 8x8", "fanorona 9x5": "Fanorona 9x5"}
	for _, b := range findings.Featured() {
		searched, played := map[string]string{}, map[string]string{}
		for _, line := range b.Lines {
			if cutoff := line.OnePosition(); cutoff.Basis == cutoffs.Searched {
				searched[line.Label] = cutoff.Figure()
			}
			line.Played = nil // so that the games cannot have moved the cutoff
			if cutoff := line.Answer(); cutoff.Basis == forecast.Played && cutoff.Depth == forecast.OfGames(line.Series, line.Forecast, 30).Cutoff {
				played[line.Label] = cutoff.Figure()
			}
		}
		for page, of := range map[string]map[string]string{"README.md": played, "docs/reference.md": searched} {
			row := fmt.Sprintf("| %s | %s | %s | %s | %s |", titles[b.Label], of["tree"], of["minimax"], of["alphabeta"], of["pvs"])
			if !strings.Contains(readText(t, repository+"/"+page), row) {
				t.Errorf("%s lacks the row %s", page, row)
			}
		}
		delete(titles, b.Label)
	}
	if len(titles) > 0 {
		t.Errorf("the reference run lacks %v", titles)
	}
}
