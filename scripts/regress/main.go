// Regress is "plybench regress" for this repository's own gate benchmarks. Run it from the
// root of the repository, as "make regress" does.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/scripts/cli"
)

func main() {
	// The command starts this program again, with a word that is no flag, to watch over its children.
	if len(os.Args) == 1 || strings.HasPrefix(os.Args[1], "-") {
		os.Args = slices.Concat(os.Args[:1], regressArguments())
	}
	cli.Main()
}

func regressArguments() []string {
	args := []string{"regress"}
	base := flag.String("base", "HEAD", "the commit to compare with")
	spend := flag.Duration("time", 80*time.Second, "how long to measure for")
	threshold := flag.Float64("threshold", 10, "the slowdown that is let through, in per cent")
	tolerance := flag.Float64("tolerance", 0, "the rise that is let through in counts that may change, in per cent")
	markdown := flag.String("markdown", "", "also write the table to this file, as Markdown")
	out := flag.String("out", filepath.Join("results", "regress", time.Now().Format("2006-01-02-150405")), "the folder for old.txt and new.txt")
	flag.Func("accept", "a change that is meant, such as 'algo=pvs nodes/op'; may be repeated", func(change string) error {
		args = append(args, "--accept="+change)
		return nil
	})
	flag.Parse()
	return append(args,
		"--base="+*base, "--time="+max(*spend, time.Nanosecond).String(), "--markdown="+*markdown, "--out="+filepath.Clean(*out),
		fmt.Sprintf("--threshold=%g%%", *threshold), fmt.Sprintf("--tolerance=%g%%", *tolerance),
		"--bench=^BenchmarkSearch$", "./bench", "--", "-grid=gate")
}
