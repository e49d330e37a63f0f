package cli

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

const referenceFile = repository + "/results/reference/" + results.FileName

func TestTheReadmesCutoffsWereMeasuredInTheReferenceRun(t *testing.T) {
	set, err := resultfile.ReadFiles(nil, referenceFile)
	if err != nil || len(set.Warnings) > 0 {
		t.Fatal(err, set.Warnings)
	}
	findings, err := cutoffs.Find(set, results.DepthKey, 30)
	if err != nil {
		t.Fatal(err)
	}
	rows := map[string]string{
		"konane 8x8": "Konane 8x8", "konane 18x18": "Konane 18x18",
		"fanorona 9x5": "Fanorona 9x5", "fanorona 9x5 ply=step": "Fanorona 9x5, in steps",
	}
	readme := readText(t, repository+"/README.md")
	for _, b := range findings.Boards {
		title, shown := rows[b.Label]
		if !shown {
			continue
		}
		delete(rows, b.Label)
		onePosition, wholeGame := map[string]string{}, map[string]string{}
		for _, line := range b.Lines {
			if at, _ := line.Forecast.At(line.Forecast.Cutoff); at.Measured {
				onePosition[line.Label] = strconv.Itoa(at.Depth)
			}
			if line.Game != nil {
				if at, _ := line.Game.At(line.Game.Cutoff); at.Games >= 20 {
					wholeGame[line.Label] = strconv.Itoa(at.Depth)
				}
			}
		}
		tables := []map[string]string{onePosition}
		if title == "Konane 8x8" || title == "Fanorona 9x5" {
			tables = append(tables, wholeGame)
		}
		for _, cutoffs := range tables {
			row := fmt.Sprintf("| %s | %s | %s | %s | %s |", title, cutoffs["tree"], cutoffs["minimax"], cutoffs["alphabeta"], cutoffs["pvs"])
			if !strings.Contains(readme, row) {
				t.Errorf("the README lacks the row %s", row)
			}
		}
	}
	if len(rows) > 0 {
		t.Errorf("the reference run lacks %v", rows)
	}
}
