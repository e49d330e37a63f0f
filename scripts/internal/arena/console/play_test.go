package console

import (
	"context"
	"io"
	"strings"
	"testing"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/golden"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/player"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/programs"
)

// screen shows what is typed after each prompt, as a terminal would.
type screen struct {
	strings.Builder
	typed []string
}

func (s *screen) Write(text []byte) (int, error) {
	s.Builder.Write(text)
	if isPrompt := !strings.HasSuffix(string(text), "\n"); isPrompt && len(s.typed) > 0 {
		s.WriteString(s.typed[0] + "\n")
		s.typed = s.typed[1:]
	}
	return len(text), nil
}

func open(t *testing.T, setup catalog.Setup) catalog.State {
	t.Helper()
	state, err := setup.Open()
	assert.NilError(t, err)
	return state
}

func TestTranscripts(t *testing.T) {
	for _, c := range []struct {
		name  string
		setup catalog.Setup
		// opponent plays the side that does not start. It is a person if empty.
		opponent, typed, ending string
	}{
		{"konane", catalog.Setup{Size: "4"}, catalog.First, "help;undo;z9;1;9 9;moves;(1, 1);undo;;B3;concede", "Dark concedes. Light wins."},
		{"fanorona", catalog.Setup{Game: "fanorona"}, "", "help;d3-e3;neither;d3 e3;a;moves;f4-f3", "The input has ended"},
		{"chain", catalog.Setup{Game: "fanorona", Position: "..B../...../.W.B./...../B.... w"}, catalog.First, "b3-c3;c4;quit", `for --moves: "b3-c3A-c4A`},
		{"win", catalog.Setup{Game: "connect4", Moves: "1 2 1 2 1 2"}, catalog.First, "8;12;hint;1", "Dark wins."},
	} {
		t.Run(c.name, func(t *testing.T) {
			start := open(t, c.setup)
			out := &screen{typed: strings.Split(c.typed, ";")}
			s := Session{Referee: newReferee(t), Out: out, Seats: [2]Seat{{Name: "you"}, {Name: "you"}}}
			if c.opponent != "" {
				opponent, err := programs.ReadPlayer(c.opponent)
				assert.NilError(t, err)
				_, err = s.Seat(t.Context(), start.Mover().Other(), opponent, start, 1)
				assert.NilError(t, err)
			}
			assert.NilError(t, s.Run(t.Context(), start, strings.NewReader(strings.ReplaceAll(c.typed, ";", "\r\n"))))
			assert.Check(t, strings.Contains(out.String(), c.ending), "the game should end with %q", c.ending)
			golden.Assert(t, out.String(), c.name+".golden")
		})
	}
}

func TestAGameEndsOnAnInterruptOrAPlayersFailure(t *testing.T) {
	start := open(t, catalog.Setup{})
	silent, keyboard := io.Pipe()
	defer keyboard.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, (&Session{Referee: newReferee(t), Out: io.Discard}).Run(ctx, start, silent), context.Canceled)

	var out strings.Builder
	s := Session{Referee: newReferee(t), Out: &out}
	cramped := programs.Ours(catalog.Style{Method: catalog.Method{Algo: "tree", TreeBytes: 1000}, Limit: player.Limit{Depth: 9}})
	cramped.Name = "mine"
	_, err := s.Seat(t.Context(), start.Mover(), cramped, start, 1)
	assert.NilError(t, err)
	assert.NilError(t, s.Run(t.Context(), start, strings.NewReader("")))
	assert.Assert(t, strings.Contains(out.String(), "mine forfeits (memory: ") && strings.Contains(out.String(), "Light wins."), out.String())
}

func newReferee(t *testing.T) *referee.Referee {
	r := referee.New(referee.Limits{})
	t.Cleanup(r.Close)
	return r
}
