package scoreboard

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"html"
	"regexp"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/golden"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/elo"
	"github.com/plybench/plybench/scripts/internal/arena/contest"
	"github.com/plybench/plybench/scripts/internal/results"
)

const markup = `</script><img src=x>`

func toy(t *testing.T) *contest.Standings {
	t.Helper()
	efforts := [2]results.Effort{{Timed: 2, Total: 3 * time.Millisecond, Longest: 2 * time.Millisecond}}
	forfeit := &results.Forfeit{Game: 1, Player: markup, Opponent: "007", Reason: results.Crashed, Detail: markup, Position: "BWBW/W.BB b", Stderr: "one\n\x1b[2J" + markup}
	r, err := contest.Rank(&results.Set{
		Tournaments: []results.Tournament{{
			Conditions: results.Conditions{Start: catalog.Setup{Game: "konane", Size: "4x4"}, Time: time.Second}, Games: 1,
			Entrants: []results.Entry{{Name: "007", Challenger: true}, {Name: markup}, {Name: "=1+1"}, {Name: "José"}, {Name: "@late", Error: "-" + markup}},
		}},
		Bouts: []results.Bout{
			{Players: [2]string{"007", markup}, Round: 1, Score: 1, Moves: "b3 c3 b1-b3", Opening: 2, Efforts: efforts, Forfeit: forfeit},
			{Players: [2]string{markup, "007"}, Round: 1, Score: 0, Moves: "b3 c3 b1-b3", Opening: 2, Efforts: efforts, Forfeit: forfeit},
			{Players: [2]string{"007", "=1+1"}, Round: 1, Score: 0.5, Efforts: efforts},
			{Players: [2]string{"=1+1", "007"}, Round: 1, Score: 0.5, Efforts: efforts},
		},
	})
	assert.NilError(t, err)
	return r
}

func TestTheTextAndTheCSV(t *testing.T) {
	golden.Assert(t, Tournament(toy(t)), "toy.golden")
	golden.Assert(t, string(CSV(toy(t))), "toy.csv.golden")
}

func TestThePageHoldsEachPositionAndKeepsNamesAsText(t *testing.T) {
	page, err := Page(toy(t), markup, markup)
	assert.NilError(t, err)
	assert.Assert(t, !strings.Contains(string(page), "<img"))
	scripts := regexp.MustCompile(`(?s)<script[^>]*>(.*?)</script>`).FindAllSubmatch(page, -1)
	assert.Equal(t, len(scripts), 2)
	digest := sha256.Sum256(scripts[1][1])
	assert.Assert(t, strings.Contains(html.UnescapeString(string(page)), "'sha256-"+base64.StdEncoding.EncodeToString(digest[:])+"'"), "a browser would not run the script")
	var data viewerData
	assert.NilError(t, json.Unmarshal(scripts[0][1], &data))
	assert.Equal(t, data.Start, "BWBWWBWBBWBWWBWB")
	assert.DeepEqual(t, data.Games[0].Frames, []string{"5.", "6.", "5B9.13."})

	damaged := toy(t)
	damaged.Bouts[0].Moves = "b3 b3"
	_, err = Page(damaged, "", "")
	assert.ErrorContains(t, err, `illegal move "b3"`)
}

func TestACellOfTheCrossTableIsOfItsRowAndLeadsToItsFirstGame(t *testing.T) {
	rows := cross(toy(t))
	winner, loser := rows[0], rows[len(rows)-1]
	assert.Equal(t, winner.Cells[loser.Place-1], crossCell{Game: "#dark=%3C%2Fscript%3E%3Cimg+src%3Dx%3E&light=007&game=1", Points: "1", Title: "007 1, " + markup + " 0", Shade: "won"})
	assert.Equal(t, loser.Cells[0].Shade, "lost")
}

func TestTheTextOfASequentialTest(t *testing.T) {
	status := elo.SPRTStatus{Result: elo.H1, LLR: 3, Lower: -2.25, Upper: 2.89, SPRT: elo.SPRT{Elo1: 10, Alpha: 0.05, Beta: 0.1}}
	text := Test(&contest.MatchResult{SPRT: &status})
	assert.Check(t, strings.HasSuffix(text, "SPRT of 0 against 10 Elo, with error rates of 5% and 10%: LLR 3.00 (-2.25, 2.89), H1\n"), text)
}
