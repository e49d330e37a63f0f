// Package cli is the plybench command line. A program that has added games, evaluations or
// algorithms to the catalog calls [Main], and has every command for them.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// The exit statuses other than success.
const (
	exitFinding     = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

const interrupted = "plybench: interrupted"

// longestShutdown is how long a signal waits for the command to tidy up. A user's own Go code may
// never look at its context, and results files read whole wherever the program ends.
const longestShutdown = 3 * time.Second

// finding is an error that is the answer to the question asked, such as a regression.
type finding string

func (f finding) Error() string { return string(f) }

// Main runs the command in the program's arguments, and exits. Some commands start the
// program again, so it must reach Main with the same catalog every time.
func Main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		stop() // so that a second Ctrl-C ends the program at once
		time.Sleep(longestShutdown)
		fmt.Fprintln(os.Stderr, interrupted)
		os.Exit(exitInterrupted)
	})
	os.Exit(run(ctx, os.Stdin, os.Stdout, os.Stderr, os.Args[1:]))
}

func run(ctx context.Context, stdin io.Reader, stdout, stderr io.Writer, args []string) int {
	out := &checkedWriter{Writer: stdout}
	err := explainingPanics(func() error {
		root, err := newRoot()
		if err != nil {
			return err
		}
		root.SetIn(stdin)
		root.SetOut(out)
		root.SetErr(stderr)
		root.SetArgs(args)
		return root.ExecuteContext(ctx)
	})
	if err == nil {
		err = out.err
	}
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(stderr, interrupted)
		return exitInterrupted
	}
	fmt.Fprintln(stderr, "plybench:", human.Printable(strings.Join(strings.Fields(err.Error()), " ")))
	if _, found := errors.AsType[finding](err); found {
		return exitFinding
	}
	return exitBadInput
}

func newRoot() (*cobra.Command, error) {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "plybench",
		Short: "Measure game-tree searches, and find the deepest cutoff that fits a time budget",
		Example: `  plybench study
  plybench study --player mine.py
  plybench forecast --whole-game --game fanorona --algo alphabeta`,
		SilenceErrors: true, SilenceUsage: true,
	}
	root.AddCommand(
		studyCommand(), sweepCommand(), forecastCommand(), versusCommand(), plotCommand(), reportCommand(), profileCommand(), checkCommand(),
		compareCommand(), regressCommand(), historyCommand(),
		perftCommand(), searchCommand(), solveCommand(), positionsCommand(),
		matchCommand(), tournamentCommand(), strengthCommand(), playCommand(), engineCommand(), versionCommand(),
	)
	root.AddCommand(childCommands()...)
	for _, cmd := range root.Commands() {
		cmd.Flags().SortFlags = false
		if err := addSwitchFlags(cmd); err != nil {
			return nil, err
		}
		refuseRepeats(cmd)
	}
	return root, nil
}
