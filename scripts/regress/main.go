// Regress benchmarks a commit and the working tree in turns, and fails if the tree
// is worse. Run it from the root of the repository, as "make regress" does.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"time"

	"github.com/plybench/plybench/scripts/internal/analyse/gate"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/reader"
	"github.com/plybench/plybench/scripts/internal/sys/outfile"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

var (
	base      = flag.String("base", "HEAD", "the commit to compare with")
	spend     = flag.Duration("time", 80*time.Second, "how long to measure for")
	threshold = flag.Float64("threshold", 10, "the slowdown that is let through, in per cent")
	markdown  = flag.String("markdown", "", "also write the table to this file, as Markdown")
	out       = flag.String("out", filepath.Join("results", "regress", time.Now().Format("2006-01-02-150405")), "the folder for old.txt and new.txt")
)

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	report, err := run(ctx)
	stop()
	switch {
	case err != nil:
		fmt.Fprintln(os.Stderr, "regress:", err)
		os.Exit(2)
	case report.Verdict == gate.Undecided:
		os.Exit(2)
	case report.Verdict == gate.Regression:
		os.Exit(1)
	}
}

func run(ctx context.Context) (report *gate.Report, err error) {
	scratch, err := os.MkdirTemp("", "plybench-regress-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	meter := progress.Start(os.Stderr)
	defer meter.Stop()
	meter.Say("building %s and the working tree", *base)
	binaries, err := build(ctx, *base, scratch)
	if err != nil {
		return nil, err
	}
	texts, err := inTurns(ctx, binaries, *spend, meter)
	if err != nil {
		return nil, err
	}
	meter.Stop()
	var sets [2]*results.Set
	for i, name := range []string{"old.txt", "new.txt"} {
		path := filepath.Join(*out, name)
		if err := outfile.Write(path, []byte(texts[i])); err != nil {
			return nil, err
		}
		sets[i], err = reader.ReadFiles(nil, path)
		if err != nil {
			return nil, err
		}
	}
	report = gate.Compare(sets[0], sets[1], *threshold/100)
	fmt.Print(summary.Gate(report))
	fmt.Fprintf(os.Stderr, "The samples are in %s.\n", *out)
	if *markdown != "" {
		err = outfile.Write(*markdown, []byte(summary.GateMarkdown(report)))
	}
	return report, err
}
