package catalog_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/player"
)

// readTable returns the rows of a table in testdata, each by its headings.
func readTable(t *testing.T, name string) (rows []map[string]string) {
	t.Helper()
	file, err := os.Open("../../testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	reader := csv.NewReader(file)
	reader.Comma = '\t'
	records, err := reader.ReadAll()
	if err != nil || len(records) < 2 {
		t.Fatalf("%s has %d lines: %v", name, len(records), err)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, cell := range record {
			if cell != "-" {
				row[records[0][i]] = cell
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func open(t *testing.T, setup catalog.Setup) catalog.State {
	t.Helper()
	state, err := setup.Open()
	if err != nil {
		t.Fatal(err)
	}
	return state
}

func openRow(t *testing.T, row map[string]string) (state catalog.State, depth int) {
	t.Helper()
	setup := catalog.Setup{Game: row["game"], Size: row["position"], Moves: row["moves"], Switches: switches{}}
	if strings.Contains(setup.Size, " ") {
		setup.Position, setup.Size = setup.Size, ""
	}
	for flag := range strings.FieldsSeq(row["flags"]) {
		name, value, _ := strings.Cut(strings.TrimPrefix(flag, "--"), "=")
		setup.Switches[name] = value
	}
	depth, _ = strconv.Atoi(row["depth"])
	return open(t, setup), depth
}

func TestPerftTable(t *testing.T) {
	t.Parallel()
	for _, row := range readTable(t, "perft.tsv") {
		state, depth := openRow(t, row)
		if leaves, err := state.Perft(t.Context(), depth, 2); err != nil || fmt.Sprint(leaves) != row["leaves"] {
			t.Errorf("%v: got %d, %v", row, leaves, err)
		}
	}
}

func TestSearchTable(t *testing.T) {
	t.Parallel()
	for _, row := range readTable(t, "search.tsv") {
		state, depth := openRow(t, row)
		row["tree_nodes"], row["tree_expanded"], row["tree_peak"] = row["minimax_nodes"], row["minimax_expanded"], row["minimax_nodes"]
		for _, algo := range []string{"tree", "minimax", "alphabeta", "pvs", "mtdf"} {
			subject, err := state.Subject(catalog.Method{Algo: algo, Eval: row["eval"], TableBytes: 1 << 20})
			if err != nil {
				t.Fatal(err)
			}
			r, err := subject.Search(t.Context(), depth)
			counts := strings.Join([]string{row[algo+"_nodes"], row[algo+"_expanded"], row[algo+"_peak"]}, " ")
			if err != nil || fmt.Sprint(r.Value) != row["value"] || counts != "  " && counts != fmt.Sprint(r.Nodes, r.Expanded, r.PeakNodes) {
				t.Errorf("%s on %v: got %+v, %v", algo, row, r, err)
			}
		}
	}
}

// The Konane winners are from Peter Norvig's pytudes, and those of Fanorona from
// Schadd, Winands, Uiterwijk, van den Herik and Bergsma (2008).
func TestPublishedWinners(t *testing.T) {
	for _, c := range []struct {
		setup  catalog.Setup
		winner game.Side
		plies  game.Value // 0 if it is not published
	}{
		{catalog.Setup{Size: "4", Moves: "a4 b4"}, game.Light, 0},
		{catalog.Setup{Size: "4", Moves: "c2 b2"}, game.Light, 0},
		{catalog.Setup{Size: "5", Moves: "a5 b5"}, game.Dark, 0},
		{catalog.Setup{Size: "5", Moves: "c3 b3"}, game.Dark, 0},
		{catalog.Setup{Game: "fanorona", Size: "3x3"}, game.Light, 11},
		{catalog.Setup{Game: "fanorona", Size: "5x3"}, game.Light, 11},
	} {
		subject, state, err := catalog.Spec{Setup: c.setup, Method: catalog.Method{Algo: "pvs", TableBytes: 1 << 22}}.Open()
		if err != nil {
			t.Fatal(err)
		}
		r, err := subject.Search(t.Context(), 60)
		if err != nil || !r.Proven || !r.Value.Decisive() || (r.Value > 0) != (state.Mover() == c.winner) || c.plies > 0 && r.Value != game.Won-c.plies {
			t.Errorf("%+v: got %+v, %v", c.setup, r, err)
		}
		if found, err := (&catalog.Solver{TableBytes: 1 << 22}).Solve(t.Context(), state, nil); err != nil || !found.Solved() || found.Low != r.Value {
			t.Errorf("%+v: the solver gives %+v, %v, and pvs %d", c.setup, found, err, r.Value)
		}
	}
}

func TestFirstAgainstFirstIsAsInKonanePy(t *testing.T) {
	for size, want := range map[string]int{"4": 11, "6": 29, "8": 47} {
		state, plies := open(t, catalog.Setup{Size: size}), 0
		first, err := state.Player(catalog.Style{Method: catalog.Method{Algo: catalog.First}}, nil)
		for ; err == nil && state.Outcome() == game.Ongoing; plies++ {
			var choice player.Choice
			choice, err = first.Choose(t.Context(), state)
			state = state.After(choice.Move)
		}
		if err != nil || plies != want || state.Mover() != game.Light {
			t.Errorf("%s: %s lost after %d plies, want light after %d; %v", size, state.Mover(), plies, want, err)
		}
	}
}
