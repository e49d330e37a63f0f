package console

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/samber/lo"
	"github.com/sourcegraph/conc"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/player"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/clock"
	"github.com/plybench/plybench/scripts/internal/programs"
)

// noMove is the answer where there is none, as in UCI.
const noMove = "bestmove 0000"

// usualTime is for a move when nothing sets a limit.
const usualTime = time.Second

// thought is a search that is running.
type thought struct {
	cancel context.CancelFunc
	// endless says that it gives its move only when it is stopped.
	endless bool
	done    chan struct{}
	group   conc.WaitGroup // which hands a panic in a user's game on to Serve
}

func (t *thought) ended() <-chan struct{} {
	if t == nil {
		return nil
	}
	return t.done
}

// stop ends any search, which gives its move.
func (s *server) stop() {
	if s.thinking != nil {
		s.thinking.cancel()
	}
	s.wait()
}

// wait lets any search finish, so that commands from a file are obeyed in turn.
func (s *server) wait() {
	t := s.thinking
	if t == nil {
		return
	}
	if t.endless {
		t.cancel()
	}
	t.group.Wait()
	t.cancel()
	s.thinking = nil
}

// think starts a search. Every "go" gets a "bestmove", as the other side waits for that.
func (s *server) think(ctx context.Context, words []string) {
	endless := slices.Contains(words, "infinite")
	limit, err := s.limitOf(slices.DeleteFunc(words, func(w string) bool { return w == "infinite" }), endless)
	if err == nil {
		err = s.ready()
	}
	if err != nil {
		s.complain(err)
		s.say(noMove)
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	t, p, state := &thought{cancel: cancel, endless: endless, done: make(chan struct{})}, s.player, s.now
	s.thinking = t
	t.group.Go(func() {
		defer close(t.done)
		lines := answer(ctx, p, state, limit)
		if endless {
			<-ctx.Done()
		}
		s.say("%s", lines)
	})
}

func answer(ctx context.Context, p *catalog.Player, state catalog.State, limit player.Limit) string {
	elapsed := clock.Stopwatch()
	p.Limit = limit
	choice, err := p.Choose(ctx, state)
	if errors.Is(err, context.Canceled) || errors.Is(err, search.ErrTreeTooLarge) {
		err = nil
		if choice.Nodes == 0 { // stopped before it had any move, so make the least search there is
			p.Limit = player.Limit{Nodes: 1}
			choice, err = p.Choose(context.WithoutCancel(ctx), state)
		}
	}
	if err != nil {
		return fmt.Sprintf("info string error: %v\n%s", err, noMove)
	}
	took, move := elapsed(), state.Moves()[choice.Move]
	if choice.Nodes == 0 {
		return "bestmove " + move
	}
	score, isMate := scoreOf(choice.Value, state)
	if choice.Proven && !isMate { // it holds at any depth, and an early stop would look like a cap
		choice.Depth = max(choice.Depth, limit.Depth)
	}
	depth := ""
	if choice.Depth > 0 {
		depth = fmt.Sprintf(" depth %d", choice.Depth)
	}
	return fmt.Sprintf("info%s score %s nodes %d time %d nps %.0f pv %s\nbestmove %[6]s",
		depth, score, choice.Nodes, took.Milliseconds(), float64(choice.Nodes)/max(took.Seconds(), 1e-9), move)
}

// scoreOf counts a forced result in moves, as UCI does, and not in plies. Where each step of a chain
// is a ply, the plies do not tell how many moves a side has to make, so the value goes as it is.
func scoreOf(v game.Value, state catalog.State) (score string, isMate bool) {
	chains := state.Game().Chains
	switch {
	case !v.Decisive() || chains != nil && state.Setup().Switches[chains.Switch] == chains.ByStep:
		return fmt.Sprintf("cp %d", v), false
	case v > 0:
		return fmt.Sprintf("mate %d", (game.Won-v+1)/2), true
	}
	return fmt.Sprintf("mate %d", -(game.Won+v+1)/2), true
}

var goKeys = []string{"depth", "nodes", "movetime", "p1time", "p2time", "p1inc", "p2inc", "movestogo"}

// limitOf reads the words of a "go".
func (s *server) limitOf(words []string, endless bool) (limit player.Limit, err error) {
	if s.now == nil {
		return limit, errors.New("there is no position to search, as the last was refused")
	}
	given := map[string]int64{}
	for pair := range slices.Chunk(words, 2) {
		if !slices.Contains(goKeys, pair[0]) {
			return limit, fmt.Errorf("go has no %.60q: choose from infinite, %s", pair[0], strings.Join(goKeys, ", "))
		}
		given[pair[0]], err = strconv.ParseInt(pair[len(pair)-1], 10, 64)
		if err != nil {
			return limit, fmt.Errorf("go %s takes a whole number", pair[0])
		}
	}
	if !endless {
		limit = s.Entrant.Limit
	}
	if nodes, ok := given["nodes"]; ok {
		limit.Nodes = uint64(max(nodes, 1))
	}
	limit.Time = timeOf(given, s.now, s.now.Mover() == s.first, limit.Time)
	// A search that has no depth can still keep to any other limit.
	if depth, ok := given["depth"]; ok && (!programs.AlgorithmOf(s.Entrant).Depthless || limit == player.Limit{}) {
		limit.Depth = int(min(max(depth, 1), search.MaxDepth))
		err = programs.AlgorithmOf(s.Entrant).CheckDepth()
	}
	switch {
	case limit != player.Limit{}:
	case endless:
		limit.Nodes = math.MaxUint64
	default:
		limit.Time = usualTime
	}
	return limit, err
}

// timeOf returns the time for this move: what it is told or else its own, within its clock if it has one.
func timeOf(given map[string]int64, state catalog.State, firstToMove bool, own time.Duration) time.Duration {
	milliseconds := func(key string) time.Duration {
		return time.Duration(min(max(given[key], 0), math.MaxInt32)) * time.Millisecond
	}
	if _, told := given["movetime"]; told {
		own = max(milliseconds("movetime"), player.Clock{}.TimeFor())
	}
	side := lo.Ternary(firstToMove, "p1", "p2")
	if _, onClock := given[side+"time"]; !onClock {
		return own
	}
	return catalog.TimeFor(state, player.Clock{Left: milliseconds(side + "time"), Increment: milliseconds(side + "inc"), MovesToGo: int(max(given["movestogo"], 0))}, own)
}
