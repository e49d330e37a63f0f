package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

var (
	seed   = flag.Uint64("seed", 5, "")
	only   = flag.String("only", "", "")
	chosen = flag.String("series", "", "")
	host   = programs.Host{Memory: machine.Memory() / 2}
	ours   = host.Catalog()
)

func withEachAlgorithm(state catalog.State) (all []series.Entry) {
	for _, algo := range []string{"minimax", "alphabeta", "pvs"} {
		all = append(all, series.Of(ours, state, catalog.Method{Algo: algo}))
	}
	return all
}

func main() {
	flag.Parse()
	if serve := programs.Children[flag.Arg(0)]; serve != nil {
		serve(os.Stdin, os.Stdout)
		return
	}
	defer host.Close()
	ctx := context.Background()
	all, err := map[string]func(context.Context) ([]series.Entry, error){"games": ourGames, "players": playersGames, "positions": ourPositions}[*only](ctx)
	if err != nil {
		panic(err)
	}
	meter := progress.Start(io.Discard)
	for _, e := range all {
		if ok, _ := regexp.MatchString(*chosen, e.Label()); !ok {
			continue
		}
		t := time.Now()
		if *only == "positions" {
			_, err = truthOf(ctx, e, *budget)
		} else {
			_, err = realGames(ctx, e, *gameLimit, meter)
		}
		fmt.Println(e.Label(), time.Since(t), err)
	}
}
