package console

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"sync"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/files"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Engine is what is offered.
type Engine struct {
	// Start is the position that "startpos" names.
	Start catalog.State
	// Entrant is built in. Each of its limits holds unless a "go" gives another of that kind.
	Entrant runner.Spec
	Seed    uint64
}

type server struct {
	Engine
	position
	// first is the side that UGI calls player 1.
	first game.Side
	// player is nil until it is needed, as an engine must answer "ugi" before it takes its memory.
	player   *catalog.Player
	dice     rand.PCG
	thinking *thought // nil between searches

	mu  sync.Mutex
	out io.Writer
}

// Serve answers commands until "quit" or the end of the input. A search that is running then
// gives its move first: at once after "quit", and otherwise at its limit.
func (e Engine) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	if err := e.admit(ctx); err != nil {
		return err
	}
	s := &server{Engine: e, position: position{start: e.Start, now: e.Start}, first: catalog.FirstMover(e.Start), out: out}
	s.dice.Seed(e.Seed, 0)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	lines := files.InBackground(ctx, in)
	for {
		select {
		case <-ctx.Done():
			s.stop()
			return ctx.Err()
		case <-s.thinking.ended():
			s.wait()
		case line, open := <-lines:
			words := strings.Fields(string(line.Text))
			switch {
			case !open:
				s.wait()
				return nil
			case line.TooLong:
				s.now = nil // it may have been the position
				s.complain(fmt.Errorf("a line of more than %d bytes was left out", files.MaxLine))
			case len(words) == 0:
			case words[0] == "quit":
				s.stop()
				return nil
			default:
				s.complain(s.obey(ctx, words[0], words[1:]))
			}
		}
	}
}

func (s *server) say(format string, args ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	fmt.Fprintf(s.out, format+"\n", args...)
}

func (s *server) complain(err error) {
	if err != nil {
		s.say("info string error: %s", human.Printable(err.Error()))
	}
}

func (s *server) obey(ctx context.Context, command string, words []string) error {
	switch command {
	case "ugi":
		s.say("id name plybench %s\nid author plybench\n%sugiok", s.Entrant.Name, s.options())
	case "isready":
		defer s.say("readyok")
		return s.ready()
	case "setoption":
		s.wait()
		return s.setOption(words)
	case "uginewgame":
		s.wait()
		if s.player != nil {
			s.player.NewGame()
		}
	case "position":
		return s.set(words)
	case "query":
		return s.query(words)
	case "go":
		s.wait()
		s.think(ctx, words)
	case "stop":
		s.stop()
	default:
		return fmt.Errorf("unknown command %.60q", command)
	}
	return nil
}

func (s *server) ready() error {
	if s.player != nil {
		return nil
	}
	made, err := s.Start.Player(s.Entrant.Style, &s.dice)
	if err == nil {
		s.player = made
	}
	return err
}

// query always responds, as the other side waits for that. A position that was refused counts
// as a game that is over with no result.
func (s *server) query(words []string) error {
	known := s.now != nil
	switch question := strings.Join(words, " "); question {
	case "p1turn":
		s.say("response %t", known && s.now.Mover() == s.first)
	case "gameover":
		s.say("response %t", !known || s.now.Outcome() != game.Ongoing)
	case "result":
		s.say("response %s", s.result())
	default:
		s.say("response unknown")
		return fmt.Errorf("unknown query %.60q: choose from p1turn, gameover, result", question)
	}
	return nil
}

func (s *server) result() string {
	switch {
	case s.now == nil || s.now.Outcome() == game.Ongoing:
		return "none"
	case s.now.Outcome() == game.Draw:
		return "draw"
	case (s.now.Outcome() == game.Win) == (s.now.Mover() == s.first):
		return "p1win"
	}
	return "p2win"
}

// admit says why the player cannot play the game, as a match would.
func (e Engine) admit(ctx context.Context) error {
	judge := referee.New(referee.Limits{})
	defer judge.Close()
	_, err := judge.Admit(ctx, e.Entrant, e.Start)
	return programs.BlamePlayer(e.Entrant.Name, err)
}
