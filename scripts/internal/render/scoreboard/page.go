package scoreboard

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"math"
	"net/url"
	"strconv"
	"strings"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/arena/contest"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/results"
)

var (
	//go:embed page.html.tmpl
	pageSource string
	//go:embed viewer.js
	viewerSource string
)

type page struct {
	*contest.Standings
	Title, Author, Caption string
	Table                  *document.Table
	Bars                   []bar
	Cross                  []crossRow
	// Lost are the forfeits, each with the address of its game's last move.
	Lost []lostGame

	Data viewerData
	// Script is the only one that the page's policy lets run, by its digest.
	Script template.JS
	Digest string
}

// bar places a rating and its interval, in per cent of the range of all of them.
type bar struct{ Left, Width, Mark float64 }

type lostGame struct {
	*results.Forfeit
	Address template.URL
}

type viewerData struct {
	Diagram string   `json:"diagram"`
	Width   int      `json:"width"`
	Height  int      `json:"height"`
	Start   string   `json:"start"`
	Names   []string `json:"names"`
	Games   []replay `json:"games"`
}

var diagramNames = map[game.Diagram]string{game.Plain: "plain", game.Squares: "squares", game.Lines: "lines", game.Columns: "columns"}

// Page returns a tournament's report: one file, in which any game can be stepped through.
func Page(r *contest.Standings, title, author string) ([]byte, error) {
	start, err := r.Tournament.Start.Open()
	if err != nil {
		return nil, fmt.Errorf("the tournament's games cannot be shown: %w", err)
	}
	script := strings.ReplaceAll(viewerSource, "\r", "") // as a browser does, before it checks the digest
	digest := sha256.Sum256([]byte(script))
	p := page{
		Standings: r, Title: cmp.Or(title, "Tournament"), Author: author, Caption: caption(r), Table: standings(r), Bars: bars(r.Standings), Cross: cross(r),
		Script: template.JS(script), Digest: base64.StdEncoding.EncodeToString(digest[:]),
		Data: viewerData{Diagram: diagramNames[start.Game().Diagram], Width: start.Size().Width, Height: start.Size().Height, Start: cellsOf(start), Games: []replay{}},
	}
	rows := map[string]int{}
	for i, s := range r.Standings {
		rows[s.Name], p.Data.Names = i, append(p.Data.Names, s.Name)
	}
	for _, b := range r.Bouts {
		g, err := replayOf(start, b, rows)
		if err != nil {
			return nil, err
		}
		p.Data.Games = append(p.Data.Games, g)
		if b.Forfeit != nil {
			p.Lost = append(p.Lost, lostGame{b.Forfeit, addressOf(b) + template.URL("&move="+strconv.Itoa(len(g.Frames)))})
		}
	}
	return document.Page(pageSource, p)
}

// addressOf names a game by its players, so that a link to it outlasts a change in the field.
func addressOf(b *results.Bout) template.URL {
	return template.URL(fmt.Sprintf("#dark=%s&light=%s&game=%d", url.QueryEscape(b.Players[0]), url.QueryEscape(b.Players[1]), b.Round))
}

func bars(standings []*contest.Standing) (all []bar) {
	low, high := -1.0, 1.0
	for _, s := range standings {
		low, high = min(low, s.EloLow), max(high, s.EloHigh)
	}
	share := func(elo float64) float64 { return math.Round(1000*elo/(high-low)) / 10 }
	for _, s := range standings {
		all = append(all, bar{share(s.EloLow - low), share(s.EloHigh - s.EloLow), share(s.Elo - low)})
	}
	return all
}
