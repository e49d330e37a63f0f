package report

import (
	"bytes"
	"encoding/csv"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"gotest.tools/v3/assert"
	"gotest.tools/v3/golden"
	"rsc.io/pdf"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

// toySource has something for every section of a report.
func toySource(t *testing.T) Source {
	t.Helper()
	set, err := resultfile.ReadFiles(nil, "../../../../testdata/toy.txt")
	assert.NilError(t, err)
	o, err := cutoffs.Find(set, results.DepthKey, 30)
	assert.NilError(t, err)
	fonts := new(chart.Fonts)
	figures, err := chart.Figures(fonts, o)
	assert.NilError(t, err)
	profile := &hotspots.Summary{
		Title: "toy 6x6 minimax, depth 6", Samples: 200,
		Parts:     []hotspots.Share{{Name: string(hotspots.Evaluation), Own: 0.75}, {Name: string(hotspots.Search), Own: 0.25}},
		Functions: []hotspots.Share{{Name: "toy.Evaluate", Own: 0.75, Total: 0.75}, {Name: "search.value", Own: 0.25, Total: 1}},
		Root:      &hotspots.Frame{Name: "search.value", Part: hotspots.Search, Weight: 200, Children: []*hotspots.Frame{{Name: "toy.Evaluate", Part: hotspots.Evaluation, Weight: 150}}},
	}
	return Source{Findings: o, Figures: figures, Fonts: fonts, Profiles: []*hotspots.Summary{profile}, Cover: Cover{Author: "A & B"}}
}

func pageOf(t *testing.T, s Source) string {
	t.Helper()
	page, err := s.Document().HTML()
	assert.NilError(t, err)
	return string(page)
}

// textOf returns what a page says, with a line for each paragraph, row and figure.
func textOf(page string) string {
	for _, rule := range [][2]string{
		{`(?s)<head>.*</head>|<nav>.*</nav>`, ""},
		{`(?s)<figure[^>]* aria-label="([^"]*)"><svg.*?</svg>\s*</figure>`, "[figure: $1]\n"},
		{`(?s)<svg.*?</svg>`, "[flame graph]\n"},
		{`</t[dh]><t[dh][^>]*>`, " | "},
		{`<h[123]>`, "\n# "},
		{`</(p|li|h[123])>`, "\n"},
		{`<[^>]*>`, ""},
		{`\n+`, "\n"},
		{`\n# `, "\n\n# "},
	} {
		page = regexp.MustCompile(rule[0]).ReplaceAllString(page, rule[1])
	}
	return html.UnescapeString(strings.TrimSpace(page)) + "\n"
}

func TestThePage(t *testing.T) {
	golden.Assert(t, textOf(pageOf(t, toySource(t))), "toy.html.golden")
}

func TestTheCSV(t *testing.T) {
	sheet := toySource(t).CSV()
	rows, err := csv.NewReader(bytes.NewReader(sheet)).ReadAll()
	assert.NilError(t, err)
	const minimax = "Search/game=toy/size=6x6/algo=minimax"
	check := func(depth string, want map[string]string) {
		t.Helper()
		row := slices.IndexFunc(rows, func(row []string) bool { return row[0] == minimax && row[slices.Index(rows[0], "depth")] == depth })
		assert.Assert(t, row >= 0, "no row for depth %s", depth)
		for column, cell := range want {
			assert.Check(t, rows[row][slices.Index(rows[0], column)] == cell, "%s is not %q in %q", column, cell, rows[row])
		}
	}
	check("4", map[string]string{
		"game": "toy", "size": "6x6", "algo": "minimax", "cpu": "Toy CPU", "measured": "true", "samples": "3", "seconds": "0.0011111",
		"nodes": "11111", "expanded": "1111", "peak_nodes": "41", "peak_rss_bytes": "20000000", "cutoff": "8", "cutoff_kind": "one-position cutoff", "stop": "time", "stop_depth": "8",
	})
	check("8", map[string]string{"measured": "false", "samples": "0", "seconds": "11.1111", "nodes": "111111111", "expanded": "", "peak_nodes": ""})
	for _, row := range rows[1:] {
		seconds := func(column string) float64 {
			x, err := strconv.ParseFloat(row[slices.Index(rows[0], column)], 64)
			assert.NilError(t, err)
			return x
		}
		assert.Check(t, seconds("low") < seconds("seconds") && seconds("seconds") < seconds("high"), row)
	}
	golden.Assert(t, string(sheet), "toy.csv.golden")
}

// readPDF returns the text that lies on each page of a PDF, and how many paths they stroke in a colour.
func readPDF(t *testing.T, data []byte) (pages []string, colouredPaths int) {
	t.Helper()
	file, err := pdf.NewReader(bytes.NewReader(data), int64(len(data)))
	assert.NilError(t, err)
	decoder := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder() // as fpdf writes a TrueType font's text
	var onPage, coloured bool
	for page := range file.NumPage() {
		var text string
		pdf.Interpret(file.Page(page+1).V.Key("Contents"), func(stack *pdf.Stack, operator string) {
			var args []pdf.Value // the last first
			for stack.Len() > 0 {
				args = append(args, stack.Pop())
			}
			switch operator {
			case "Td":
				x, y := args[1].Float64(), args[0].Float64()
				onPage = x > 0 && x < 595 && y > 0 && y < 842 // A4
			case "Tj":
				line, err := decoder.String(args[0].RawString())
				assert.NilError(t, err)
				assert.Check(t, onPage, "%q is off page %d", line, page+1)
				text += line + " "
			case "RG", "G":
				coloured = operator == "RG"
			case "S":
				if coloured {
					colouredPaths++
				}
			}
		})
		pages = append(pages, strings.Join(strings.Fields(text), " "))
	}
	return pages, colouredPaths
}

func TestThePDFSaysAllThatThePageDoes(t *testing.T) {
	s := toySource(t)
	file, err := s.Document().PDF()
	assert.NilError(t, err)
	pages, colouredPaths := readPDF(t, file)
	text := strings.Join(pages, " ")
	page := strings.NewReplacer("[figure: ", "", "[flame graph]", "toy.Evaluate", "]", "", "# ", "", "|", "").Replace(textOf(pageOf(t, s)))
	words := strings.Fields(text)
	for line := range strings.Lines(page) {
		for _, word := range strings.Fields(line) { // page numbers and the texts of figures come between
			at := slices.Index(words, word)
			assert.Assert(t, at >= 0, "the PDF lacks %q, of the line %q", word, line)
			words = words[at+1:]
		}
	}
	for _, want := range []string{"A & B 4 March 2026", "minimax 4 11,111 1,111 1.11 ms", "11.1 µs"} {
		assert.Check(t, strings.Contains(text, want), "the PDF lacks %q", want)
	}
	assert.Check(t, colouredPaths > 10*len(s.Figures), "%d figures have %d coloured lines and marks", len(s.Figures), colouredPaths)
}

func TestTheMarkdownSaysAllThatThePageDoes(t *testing.T) {
	s := toySource(t)
	files, err := s.Document().Pictures("mine")
	assert.NilError(t, err)
	markdown, page := string(s.Document().Markdown("mine")), pageOf(t, s)
	pictures := regexp.MustCompile(`\]\((.*)\)`).FindAllStringSubmatch(markdown, -1)
	assert.Equal(t, len(pictures), strings.Count(page, "<svg"))
	for _, picture := range pictures {
		assert.Check(t, bytes.HasPrefix(files[picture[1]], []byte("\x89PNG")), picture[1])
	}
	markdown = html.UnescapeString(strings.ReplaceAll(markdown, `\`, ""))
	for line := range strings.Lines(textOf(page)) {
		for cell := range strings.SplitSeq(strings.TrimPrefix(line, "# "), "|") {
			assert.Check(t, line[0] == '[' || strings.Contains(markdown, strings.TrimSpace(cell)), "the Markdown lacks %q", cell)
		}
	}
}

func TestTheReferenceRunIsAnsweredOnOnePageAndToldInEight(t *testing.T) {
	set, err := resultfile.ReadFiles(nil, "../../../../results/reference/bench.txt")
	assert.NilError(t, err)
	s := Source{Fonts: new(chart.Fonts), Cover: Cover{Author: "A"}}
	s.Findings, err = cutoffs.Find(set, results.DepthKey, 30)
	assert.NilError(t, err)
	s.Figures, err = chart.Figures(s.Fonts, s.Findings)
	assert.NilError(t, err)
	file, err := s.Document().PDF()
	assert.NilError(t, err)
	pages, _ := readPDF(t, file)
	for _, want := range []string{"game cutoff", "expanded time peak nodes saved", "99.97%", "konane 8x8: time against depth"} {
		assert.Check(t, strings.Contains(pages[0], want), "the first page lacks %q", want)
	}
	for _, want := range []string{"depth 14 ran out of time: over 1 h after 1.02 trillion nodes", "konane 8x8: the start", "alphabeta: It is minimax that skips", "mobility, the default in konane: Own jumps"} {
		assert.Check(t, strings.Contains(strings.Join(pages[1:8], " "), want), "the report lacks %q", want)
	}
	appendix := slices.IndexFunc(pages, func(page string) bool { return strings.Contains(page, " Appendix ") })
	assert.Check(t, appendix > 2 && appendix <= 8, appendix)
	assert.Equal(t, regexp.MustCompile(`\b\de[-+]?\d+ |\dh\d+m`).FindString(strings.Join(pages, " ")), "")
}

func TestTheGameCutoffIsTheOneNumberOfTheFirstPageAndTheCSV(t *testing.T) {
	s := toySource(t)
	s.Boards[0].Lines[1].Game = &forecast.Game{Cutoff: 6, Basis: forecast.Verified, Budget: 30, Depths: []forecast.GameDepth{{Depth: 6, Seconds: 20}}}
	s.Boards[0].Lines[1].Verified = []results.PlayedGame{{Depth: 7, Longest: 31}, {Depth: 6, Longest: 25}}
	first, rest, _ := strings.Cut(textOf(pageOf(t, s)), "Time through a game")
	for _, want := range []string{"with 30 s a move, the game cutoff is 6 for minimax (verified). At that depth, on the hardest position found, minimax took 25 s.", "toy 6x6 | minimax | 6 | ~20 s | verified"} {
		assert.Check(t, strings.Contains(first, want), "the first page lacks %q", want)
	}
	assert.Check(t, !strings.Contains(first, "8 for minimax") && strings.Contains(rest, "8 for minimax (forecast)"), "the one-position cutoff belongs further down")

	rows, err := csv.NewReader(bytes.NewReader(s.CSV())).ReadAll()
	assert.NilError(t, err)
	row := rows[slices.IndexFunc(rows, func(row []string) bool { return row[0] == s.Boards[0].Lines[1].Name })]
	for column, want := range map[string]string{"cutoff": "6", "cutoff_kind": "game cutoff", "cutoff_basis": "verified", "one_position_cutoff": "8"} {
		assert.Equal(t, row[slices.Index(rows[0], column)], want, column)
	}
}

func TestCommitsAreNamedOnceInTheOrderOfTheirRuns(t *testing.T) {
	s := Source{Findings: &cutoffs.Findings{Set: new(results.Set)}}
	for _, commit := range strings.Fields("f e d e c b a") {
		s.Set.Runs = append(s.Set.Runs, results.Run{Commit: commit})
	}
	assert.Check(t, strings.Contains(s.method()[0].Items[0], "by plybench f, e, d, c, b and a built"))
}
