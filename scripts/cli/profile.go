package cli

import (
	"fmt"
	"net"
	"path/filepath"
	"time"

	"github.com/google/pprof/profile"
	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/measure/profiler"
	"github.com/plybench/plybench/scripts/internal/render/pprofweb"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/study"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

type profileFlags struct {
	*searchFlags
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
}

func profileCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "profile --depth D --out DIR",
		Short: "Profile one search: hot spots, a flame graph, and pprof files",
		Example: `  plybench profile --game fanorona --algo pvs --depth 9 --out before
  plybench profile --game fanorona --algo pvs --depth 9 --out after --diff before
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
	asJSON := jsonFlag(cmd)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 1 && f.address == ":0" { // "--http :8080", with a space
			f.address, args = args[0], nil
		}
		return noArguments(cmd, args)
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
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
			err = show(cmd, *asJSON, r, func() { r.print(cmd, f.out) })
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
	var old *hotspots.Summary
	if f.old != "" { // first, as the new profile may replace it
		_, old, err = study.LoadProfile(f.old)
		if err != nil {
			return r, fmt.Errorf("--diff: %w", err)
		}
	}
	if f.from == "" {
		r, err = f.capture(cmd)
	} else {
		r.cpu, r.Summary, err = study.LoadProfile(f.from)
	}
	if err == nil && f.from != "" && f.out != "" {
		err = study.SaveFlame(f.out, "", r.Summary)
	}
	if err == nil && old != nil {
		r.Diff = r.Since(old)
	}
	return r, err
}

func (f *profileFlags) capture(cmd *cobra.Command) (r profileResult, err error) {
	subject, start, err := f.subject(cmd)
	if err == nil {
		err = require(cmd, "depth", "out")
	}
	var set *positions.Set
	if err == nil && f.set.given(cmd) {
		set, err = f.set.openFrom(cmd, start)
	}
	if err != nil {
		return r, err
	}
	c, err := withMeter(cmd, func(meter *progress.Meter) (profiler.Capture, error) {
		meter.Update("profiling", f.spend)
		return profiler.Take(cmd.Context(), subject, set, f.depth, f.spend)
	})
	if err != nil {
		return r, err
	}
	r.Summary, err = hotspots.Summarise(c.CPU, "the profile")
	if err != nil {
		return r, err
	}
	r.cpu, r.Allocated = c.CPU, summary.Allocations(c.Allocations)
	return r, study.SaveProfiles(f.out, "", c, r.Summary)
}

func (r profileResult) print(cmd *cobra.Command, dir string) {
	printf(cmd, "%s", summary.Profile(r.Summary))
	if r.Diff != nil {
		printf(cmd, "\nShares of the time, against the old profile\n%s", summary.ProfileDiff(r.Diff))
	}
	if r.Allocated != "" {
		cpu := shellquote.Join(filepath.Join(dir, study.CPUFile))
		printf(cmd, "\n%s\n\nFlame graph: %s\nTo explore:  plybench profile --from %s --http\n         or  go tool pprof %[3]s\n", r.Allocated, filepath.Join(dir, "flame.svg"), cpu)
	}
}
