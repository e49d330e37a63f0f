package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"sync"

	"github.com/sourcegraph/conc"

	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
)

// Tables returns how many games among two or more contestants can be played at once, within
// so many cores, 0 being all, and within the memory.
func Tables(cores int, contestants ...*Contestant) (int, error) {
	threads, sizes := 1, make([]int64, len(contestants))
	for i, c := range contestants {
		threads, sizes[i] = max(threads, c.Threads), programs.MemoryOf(c.Spec)
	}
	slices.Sort(sizes)
	bytes, spare := 1+sizes[len(sizes)-1]+sizes[len(sizes)-2], machine.Memory()/2
	if bytes > spare {
		return 0, fmt.Errorf("two players need %s together, which is more than the %s that this machine can spare", human.Bytes(float64(bytes)), human.Bytes(float64(spare)))
	}
	return max(1, min(cmp.Or(cores, runtime.GOMAXPROCS(0))/threads, int(spare/bytes))), nil
}

// ErrEnough stops [Referee.PlayAll] without being its error.
var ErrEnough = errors.New("enough games have been played")

// PlayAll plays fixtures at so many tables, and hands each game to ended, one at a time, as it
// ends. An error from that abandons the games that are being played.
func (r *Referee) PlayAll(ctx context.Context, tables int, fixtures iter.Seq[Fixture], ended func(Game) error) error {
	next, stop := iter.Pull(fixtures)
	defer stop()
	var taking, ending sync.Mutex
	take := func() (Fixture, bool) {
		taking.Lock()
		defer taking.Unlock()
		return next()
	}
	var refusal error
	hand := func(g Game) error {
		ending.Lock()
		defer ending.Unlock()
		if refusal == nil {
			refusal = ended(g)
		}
		return refusal
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var group conc.WaitGroup // which hands a panic in a user's game on to the caller
	for range tables {
		group.Go(func() {
			err := errors.New("a game panicked") // unless the table returns
			defer func() {
				if err != nil {
					cancel(err)
				}
			}()
			err = new(table).playEach(ctx, r, take, hand)
		})
	}
	group.Wait()
	if err := context.Cause(ctx); !errors.Is(err, ErrEnough) {
		return err
	}
	return nil
}

// table is where one game at a time is played. It keeps a seat, with its memory, while its player stays.
type table struct {
	players [2]*Contestant
	seats   [2]*Seat
}

func (t *table) playEach(ctx context.Context, r *Referee, take func() (Fixture, bool), hand func(Game) error) error {
	for f, more := take(); more; f, more = take() {
		g, err := t.play(ctx, r, f)
		if err == nil {
			err = hand(g)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *table) play(ctx context.Context, r *Referee, f Fixture) (Game, error) {
	for i, c := range f.Players {
		if t.players[i] != c {
			t.players[i], t.seats[i] = c, r.Seat(c)
		}
	}
	return r.play(ctx, f, t.seats)
}
