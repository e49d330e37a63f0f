package cli

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
)

// fakeRival is someone's program, run as "rival KIND TROUBLE [ARGS...]". It plays the first legal
// move of Konane, and gets into its trouble once it has moved.
func fakeRival() {
	kind, trouble, args := os.Args[1], os.Args[2], os.Args[3:]
	in, moves := bufio.NewScanner(os.Stdin), 0
	choose := func(s catalog.State) string {
		if moves++; moves > 1 || kind == "exec" {
			misbehave(trouble)
			if trouble == "illegal" {
				return "a1-a2"
			}
		}
		return s.Moves()[0]
	}
	if trouble == "slow-start" {
		time.Sleep(1500 * time.Millisecond)
	}
	switch kind {
	case "exec":
		fmt.Println("move:", choose(must(catalog.Setup{Position: args[0]}.Open())))
	case "stepper":
		fmt.Println("move:", nextStep(args[0], args[1]))
	case "agent":
		for s := boardIn(args[0], args[1]); ; {
			move := choose(s)
			fmt.Println(strings.ToUpper(move))
			if !in.Scan() || in.Text() != strings.ToUpper(in.Text()) {
				return
			}
			s = must(s.PlayAll(move + " " + in.Text()))
			if s.Position() != boardIn(args[0], args[1]).Position() {
				panic("the board file is stale")
			}
		}
	case "engine":
		var setup catalog.Setup
		for in.Scan() {
			switch word, rest, _ := strings.Cut(in.Text(), " "); word {
			case "ugi":
				fmt.Println("ugiok")
			case "isready":
				fmt.Println("readyok")
			case "position":
				setup.Position, setup.Moves, _ = strings.Cut(strings.TrimPrefix(rest, "fen "), " moves ")
			case "go":
				fmt.Println("bestmove", choose(must(setup.Open())))
			}
		}
	default:
		time.Sleep(time.Minute)
	}
}

// boardIn reads an agent's board file.
func boardIn(path, side string) catalog.State {
	rows := strings.Fields(string(must(os.ReadFile(path))))
	board := strings.NewReplacer(".", "?", "O", ".").Replace(strings.Join(rows, "/"))
	return must(catalog.Setup{Position: board, Side: side, Switches: map[string]string{"opening": "center"}}.Open())
}

// nextStep returns the first step of Fanorona that starts a turn or goes on with a chain.
func nextStep(position, chain string) string {
	s := must(catalog.Setup{Game: "fanorona", Position: position, Switches: map[string]string{"ply": "step"}}.Open())
	if chain == "" {
		return s.Moves()[0]
	}
	var stood []game.Cell
	for point := range strings.SplitSeq(chain, "-") {
		stood = append(stood, game.Cell{Row: int(point[1]), Col: int(point[0])})
	}
	before, captor := stood[len(stood)-2], stood[len(stood)-1]
	ahead := game.Cell{Row: 2*captor.Row - before.Row, Col: 2*captor.Col - before.Col}
	for _, step := range s.Moves() {
		from, to := game.Cell{Row: int(step[1]), Col: int(step[0])}, game.Cell{Row: int(step[4]), Col: int(step[3])}
		if from == captor && to != ahead && !slices.Contains(stood, to) {
			return step
		}
	}
	return "none"
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func misbehave(trouble string) {
	fmt.Fprintln(os.Stderr, "my last words")
	switch trouble {
	case "time":
		time.Sleep(time.Minute)
	case "memory":
		goWrong("hog")
	case "crash":
		os.Exit(3)
	case "flood": // with no end of line, so that no reader of lines ever returns
		for range 1000 {
			fmt.Print(strings.Repeat("x", 1<<20))
		}
	case "litter": // it leaves a child behind, and crashes if that of an earlier game is alive
		if pid, err := os.ReadFile("child"); err == nil && os.Getenv("LITTERED") == "" {
			if stat, err := os.ReadFile("/proc/" + string(pid) + "/stat"); err == nil && !strings.Contains(string(stat), ") Z ") {
				os.Exit(4)
			}
		}
		if child := exec.Command("rival", "idle", "none"); os.Getenv("LITTERED") == "" && child.Start() == nil {
			_ = os.WriteFile("child", fmt.Append(nil, child.Process.Pid), 0o666)
			_ = os.Setenv("LITTERED", "yes")
		}
	}
}
