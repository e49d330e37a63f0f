package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// The dialects. Each is also the greeting, and the start of the words that differ between them.
const (
	uci = "uci"
	ugi = "ugi"
)

const (
	// longestSetUp is the time for anything but a search, such as loading a network.
	longestSetUp = 15 * time.Second
	// secondGreeting is how long an engine may be silent before it is greeted in the other dialect.
	secondGreeting = 500 * time.Millisecond
)

// session is one run of an engine.
type session struct {
	*runner.Dialogue
	dialect  string
	declared declarations
	// first is the side that starts the game in hand.
	first game.Side
	// settings tell whether it suits another request.
	settings string
}

// open starts an engine, and finds out which of two dialects it speaks.
func open(ctx context.Context, supervisor *process.Supervisor, job process.Job, dialects [2]string) (s *session, err error) {
	for range dialects { // some exit at a word that they do not know
		s = &session{}
		s.Dialogue, err = runner.Start(supervisor, job)
		if err != nil {
			return nil, err
		}
		err = s.greet(ctx, dialects)
		if err == nil {
			return s, nil
		}
		s.Close()
		if ended, ok := errors.AsType[*runner.Ended](err); ctx.Err() != nil || ok && (ended.Breach != process.None || ended.Flooded) {
			break
		}
		slices.Reverse(dialects[:])
	}
	return nil, fmt.Errorf("%s answered neither \"uci\" with \"uciok\" nor \"ugi\" with \"ugiok\": %w", job.Args[0], err)
}

func (s *session) greet(ctx context.Context, dialects [2]string) error {
	greetAgain := sync.OnceFunc(func() { s.Say(dialects[1] + "\n") })
	defer time.AfterFunc(secondGreeting, greetAgain).Stop()
	_, err := s.Exchange(ctx, longestSetUp, dialects[0]+"\n", func(line string) bool {
		line = strings.Join(strings.Fields(line), " ")
		if rest, isOption := strings.CutPrefix(line, "option name "); isOption {
			s.declared = append(s.declared, declarationOf(rest))
		} else if strings.Contains(strings.ToLower(line), "unknown") {
			greetAgain()
		}
		s.dialect = strings.TrimSuffix(line, "ok")
		return line == uci+"ok" || line == ugi+"ok"
	})
	return err
}

// await sends lines, and returns once the engine has dealt with them.
func (s *session) await(ctx context.Context, lines string) error {
	_, err := s.Exchange(ctx, longestSetUp, lines+"isready\n", func(line string) bool { return strings.TrimSpace(line) == "readyok" })
	if ended, ok := errors.AsType[*runner.Ended](err); ok && ended.Breach == process.Time {
		return fmt.Errorf("it did not answer \"isready\" within %v", longestSetUp)
	}
	return err
}
