package cli

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/plybench/plybench/bench/catalog"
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
	case "agent":
		rows := strings.Fields(string(must(os.ReadFile(args[0]))))
		board := strings.NewReplacer(".", "?", "O", ".").Replace(strings.Join(rows, "/"))
		for s := must(catalog.Setup{Position: board, Side: args[1], Switches: map[string]string{"opening": "center"}}.Open()); ; {
			move := choose(s)
			fmt.Println(strings.ToUpper(move))
			if !in.Scan() || in.Text() != strings.ToUpper(in.Text()) {
				return
			}
			s = must(s.PlayAll(move + " " + in.Text()))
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
