package cli

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// troubleDepth is where a fake agent goes wrong.
const troubleDepth = 6

// fakeAgent is someone's program, run as "agent TROUBLE DEPTH [ARGS...]". It claims
// four times the nodes for each ply, and logs its arguments.
func fakeAgent() {
	trouble := os.Args[1]
	depth, _ := strconv.Atoi(os.Args[2])
	if log, err := os.OpenFile("agent.log", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666); err == nil {
		fmt.Fprintf(log, "%q\n", os.Args[1:])
	}
	if depth >= troubleDepth {
		goWrong(trouble)
	}
	nodes := math.Pow(4, float64(depth))
	seconds := nodes * 1e-6
	if trouble == "slow-start" {
		time.Sleep(time.Second)
	}
	if trouble != "boast" {
		time.Sleep(time.Duration(seconds * float64(time.Second)))
	}
	fmt.Printf("thinking...\nNodes: %.0f\nvalue = 0\nseconds: %g\n", nodes, seconds)
}

func goWrong(trouble string) {
	switch trouble {
	case "hang":
		time.Sleep(time.Minute)
	case "hog":
		var kept [][]byte
		for range 1000 {
			kept = append(kept, make([]byte, 1<<20))
			for i := range kept[len(kept)-1] {
				kept[len(kept)-1][i] = 1
			}
		}
		runtime.KeepAlive(kept)
	case "delegate": // a launcher, whose child does the work
		child := exec.Command("agent", os.Args[3], os.Args[2])
		if child.Start() == nil {
			_ = os.WriteFile("pids.new", fmt.Appendln(nil, os.Getpid(), child.Process.Pid), 0o666)
			_ = os.Rename("pids.new", "pids")
			_ = child.Wait()
		}
	case "crash":
		fmt.Fprintln(os.Stderr, "Traceback (most recent call last):\nIndexError: list index out of range")
		os.Exit(3)
	case "MemoryError":
		fmt.Fprintln(os.Stderr, "Traceback (most recent call last):\nMemoryError")
		os.Exit(1)
	case "until-fixed":
		if _, err := os.Stat("fixed"); err != nil {
			os.Exit(3)
		}
	case "OutOfMemoryError":
		fmt.Fprint(os.Stderr, "Exception in thread \"main\" java.lang.OutOfMemoryError\n", strings.Repeat("\tat Search.value\n", 500))
		os.Exit(1)
	case "garble":
		fmt.Println("nodes: lots")
		os.Exit(0)
	}
}
