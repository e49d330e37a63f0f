// Plybench measures game-tree searches: how nodes, time and memory grow with depth
// and board size, and how deep a search can go within a time budget.
//
// Run "plybench help" for the commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/record"
)

// The exit statuses other than success.
const (
	exitFinding     = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

// finding is an error that is the answer to the question asked, such as a regression.
type finding string

func (f finding) Error() string { return string(f) }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends the program at once
	os.Exit(run(ctx, os.Stdin, os.Stdout, os.Stderr, os.Args[1:]))
}

func run(ctx context.Context, stdin io.Reader, stdout, stderr io.Writer, args []string) int {
	root := newRoot()
	out := &checkedWriter{Writer: stdout}
	root.SetIn(stdin)
	root.SetOut(out)
	root.SetErr(stderr)
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if err == nil {
		err = out.err
	}
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(stderr, "plybench: interrupted")
		return exitInterrupted
	}
	fmt.Fprintln(stderr, "plybench:", record.Printable(strings.Join(strings.Fields(err.Error()), " ")))
	if _, found := errors.AsType[finding](err); found {
		return exitFinding
	}
	return exitBadInput
}

func newRoot() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "plybench",
		Short: "Measure game-tree searches, and find the deepest cutoff that fits a time budget",
		Example: `  plybench study
  plybench forecast --game fanorona --algo alphabeta
  plybench study --game konane --size 8 --exec 'python3 agent.py {depth}'`,
		SilenceErrors: true, SilenceUsage: true,
	}
	root.AddCommand(
		studyCommand(), sweepCommand(), forecastCommand(), plotCommand(), reportCommand(), profileCommand(), compareCommand(),
		perftCommand(), searchCommand(), matchCommand(), strengthCommand(), playCommand(), versionCommand(),
	)
	root.AddCommand(childCommands()...)
	for _, cmd := range root.Commands() {
		cmd.Flags().SortFlags = false
	}
	return root
}
