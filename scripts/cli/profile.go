package cli

import (
	"cmp"
	"fmt"
	"net"
	"path/filepath"
	"time"

	"github.com/google/pprof/profile"
	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/study"
	"github.com/plybench/plybench/scripts/internal/sys/files"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

type profileFlags struct {
	*oneSearch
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
	f.oneSearch = addOneSearch(cmd)
	asJSON := jsonFlag(cmd)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 1 && f.address == ":0" { // "--http :8080", with a space
			f.address, args = args[0], nil
		}
		return noArguments(cmd, args)
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		defer f.host.Close()
		var listener net.Listener
		if f.address != "" {
			listener, err = listenOnLoopback(f.address)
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
		return servePprof(cmd.Context(), listener, r.cpu)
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
		err = w.Write(filepath.Join(f.out, study.FlameFile), chart.FlameSVG(r.Summary))
	}
	if err == nil && old != nil {
		r.Diff = r.Since(old)
	}
	return r, err
}

func (f *profileFlags) capture(cmd *cobra.Command, w *files.Writer) (r profileResult, err error) {
	entry, err := f.entry(cmd)
	if err == nil && !entry.Program.CanProfile() {
		err = fmt.Errorf("plybench cannot see into the program of --%s; profile it with the tools of its language", entry.Program.Kind.Flag)
	}
	if err == nil && entry.TakesDepth() {
		err = require(cmd, "depth")
	}
	if err := cmp.Or(err, require(cmd, "out")); err != nil {
		return r, err
	}
	c, err := withMeter(cmd, func(meter *progress.Meter) (runner.Profile, error) {
		meter.Update("profiling", f.spend)
		return entry.Profile(cmd.Context(), f.depth, f.spend)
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
