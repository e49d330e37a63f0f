package cli

import (
	"fmt"
	"net"
	"path/filepath"
	"time"

	"github.com/google/pprof/profile"
	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/measure/profiler"
	"github.com/plybench/plybench/scripts/internal/programs/python"
	"github.com/plybench/plybench/scripts/internal/render/flame"
	"github.com/plybench/plybench/scripts/internal/render/pprofweb"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/study"
	"github.com/plybench/plybench/scripts/internal/sys/outfile"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

type profileFlags struct {
	*searchFlags
	programFlags
	set                     *setFlag
	depth                   int
	spend                   time.Duration
	out, from, old, address string
}

// profileResult is what the command prints.
type profileResult struct {
	*hotspots.Summary
	Allocated string         `json:"allocated,omitempty"`
	Diff      *hotspots.Diff `json:"diff,omitempty"`

	cpu *profile.Profile
	// cpuFile and flameFile are where a search that was run has been saved.
	cpuFile, flameFile string
}

func profileCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "profile --depth D --out DIR",
		Short: "Profile one search: hot spots, a flame graph, and pprof files",
		Example: `  plybench profile --game fanorona --algo pvs --depth 9 --out before
  plybench profile --game fanorona --algo pvs --depth 9 --out after --diff before
  plybench profile --player mine.py --depth 5 --moves "d5 e5" --out mine
  plybench profile --from after/cpu.pprof --http`,
	}
	f := &profileFlags{spend: 5 * time.Second}
	intFlag(cmd, &f.depth, "depth", 0, search.MaxDepth, "the cutoff in plies")
	cmd.Flags().StringVar(&f.out, "out", "", "the `DIR` to write into")
	durationFlag(cmd, &f.spend, "time", "how long to profile for; a short search is repeated, and a long one cut off")
	cmd.Flags().StringVar(&f.from, "from", "", "read this CPU profile `FILE` and run no search")
	cmd.Flags().StringVar(&f.old, "diff", "", "show what grew and shrank since `OLD`, a CPU profile or its folder")
	cmd.Flags().StringVar(&f.address, "http", "", "then serve pprof's web pages on this loopback `PORT` until Ctrl-C")
	cmd.Flags().Lookup("http").NoOptDefVal = ":0"
	f.searchFlags, f.set = addSearchFlags(cmd), addSetFlag(cmd)
	f.addPlayer(cmd)
	asJSON := jsonFlag(cmd)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 1 && f.address == ":0" { // "--http :8080", with a space
			f.address, args = args[0], nil
		}
		return noArguments(cmd, args)
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		defer f.closeProgram()
		var listener net.Listener
		if f.address != "" {
			listener, err = pprofweb.Listen(f.address)
			if err != nil {
				return fmt.Errorf("--http: %w", err)
			}
			defer listener.Close()
		}
		r, err := f.profile(cmd)
		if err == nil {
			err = show(cmd, *asJSON, r, func() { r.print(cmd) })
		}
		if err != nil || listener == nil {
			return err
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "Open http://%s/flamegraph in a browser. Ctrl-C stops the server.\n", listener.Addr())
		return pprofweb.Serve(cmd.Context(), listener, r.cpu)
	}
	return cmd
}

func (f *profileFlags) profile(cmd *cobra.Command) (r profileResult, err error) {
	w := newWriter(cmd, append(study.FindProfiles(f.old), f.old, f.from)...)
	var old *hotspots.Summary
	if f.old != "" { // first, so that a file that will not do is known before the wait
		_, old, err = study.LoadProfile(f.old)
		if err != nil {
			return r, fmt.Errorf("--diff: %w", err)
		}
	}
	if f.from == "" {
		r, err = f.capture(cmd, w)
	} else {
		r.cpu, r.Summary, err = study.LoadProfile(f.from)
	}
	if err == nil && f.from != "" && f.out != "" {
		err = w.Write(filepath.Join(f.out, study.FlameFile), flame.Of(r.Summary).SVG())
	}
	if err == nil && old != nil {
		r.Diff = r.Since(old)
	}
	return r, err
}

func (f *profileFlags) capture(cmd *cobra.Command, w *outfile.Writer) (r profileResult, err error) {
	subject, start, err := f.subject(cmd)
	if err == nil {
		err = require(cmd, "depth", "out")
	}
	var set *positions.Set
	if err == nil && f.set.given(cmd) {
		set, err = f.set.openFrom(cmd, start)
	}
	var player plan.Entry
	if err == nil {
		player, err = f.player(cmd, start, set)
	}
	if err != nil {
		return r, err
	}
	c, err := withMeter(cmd, func(meter *progress.Meter) (profiler.Capture, error) {
		meter.Update("profiling", f.spend)
		if f.theirs != nil {
			return profiler.OfPlayer(cmd.Context(), f.theirs.AsPlayer, player, f.depth, f.spend)
		}
		return profiler.Take(cmd.Context(), subject, set, f.depth, f.spend)
	})
	if err != nil {
		return r, err
	}
	r.Summary, err = hotspots.Summarise(c.CPU, "the profile")
	if err != nil {
		return r, err
	}
	r.cpu = c.CPU
	if c.Allocations != nil {
		r.Allocated = summary.Allocations(c.Allocations)
	}
	err = study.SaveProfiles(w, f.out, "", c, r.Summary)
	r.cpuFile, r.flameFile = w.Path(filepath.Join(f.out, study.CPUFile)), w.Path(filepath.Join(f.out, study.FlameFile))
	return r, err
}

// player opens the user's player, if one is named, and returns the search of its first class.
func (f *profileFlags) player(cmd *cobra.Command, start catalog.State, set *positions.Set) (entry plan.Entry, err error) {
	if err := f.openProgram(cmd, f.method.TreeBytes); err != nil || f.theirs == nil {
		return entry, err
	}
	for _, name := range []string{"algo", "eval", "threads", "hash", "without"} {
		if cmd.Flags().Changed(name) {
			return entry, fmt.Errorf("--%s is for the built-in searches, and not for --player", name)
		}
	}
	classes := f.theirs.AsPlayer.Classes
	if len(classes) > 1 {
		warn(cmd, fmt.Sprintf("%s has %d players, and this is %s; name another after a colon", f.spec.Player, len(classes), classes[0].Name))
	}
	entry = plan.OfTheirs(start, catalog.Method{Algo: classes[0].Name})
	entry.Set = set
	return entry, python.Suits(start)
}

func (r profileResult) print(cmd *cobra.Command) {
	printf(cmd, "%s", summary.Profile(r.Summary))
	if r.Diff != nil {
		printf(cmd, "\nShares of the time, against the old profile\n%s", summary.ProfileDiff(r.Diff))
	}
	if r.Allocated != "" {
		printf(cmd, "\n%s\n", r.Allocated)
	}
	if r.cpuFile != "" {
		printf(cmd, "\nFlame graph: %s\nTo explore:  plybench profile --from %s --http\n         or  go tool pprof %[2]s\n", r.flameFile, shellquote.Join(r.cpuFile))
	}
}
