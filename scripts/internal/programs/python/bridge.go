package python

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

//go:embed bridge/*.py
var bridgeFiles embed.FS

// bootstrap runs the first line of its input, so that nothing is written to disk. Until the bridge
// has imported what it needs, the current folder must not hide the standard library.
const bootstrap = "import sys;sys.path[:]=[p for p in sys.path if p];exec(eval(sys.stdin.readline()))"

// bridgeSource returns the bridge as one Python string. Its module plybench_import finds the others.
func bridgeSource() string {
	var sources strings.Builder
	files, _ := bridgeFiles.ReadDir("bridge") // they are embedded
	for _, file := range files {
		text, _ := bridgeFiles.ReadFile(path.Join("bridge", file.Name()))
		fmt.Fprintf(&sources, "%q: %s,", strings.TrimSuffix(file.Name(), ".py"), strconv.QuoteToASCII(string(text)))
	}
	return strconv.QuoteToASCII("sources, name = {"+sources.String()+`}, "plybench_import"
m = sys.modules[name] = type(sys)(name)
eval(compile(sources[name], "<%s>" % name, "exec"), vars(m))
m.main(sources)
`) + "\n"
}

// request is a line to the bridge. Do names the method of its class Bridge that answers.
type request struct {
	Do     string   `json:"do"`
	Path   string   `json:"path,omitempty"`
	Calls  []string `json:"calls,omitempty"`
	Search string   `json:"search,omitempty"`
	Game   string   `json:"game"`
	Turns  []turn   `json:"turns,omitempty"`
	Depth  int      `json:"depth"`
	Limit  float64  `json:"limit"`
	Seed   uint64   `json:"seed"`
	// Plan asks for counts. Aside says that the search is only for those, and no part of a game.
	Plan      string `json:"plan,omitempty"`
	Aside     bool   `json:"aside,omitempty"`
	Continues bool   `json:"continues,omitempty"`
	Profile   bool   `json:"profile,omitempty"`
}

// turn is a position. It has only a size where there are no rules.
type turn struct {
	Rows   []string `json:"rows"`
	Side   string   `json:"side"`
	Moves  int      `json:"moves"`
	Width  int      `json:"width"`
	Height int      `json:"height"`
}

// reply is the lines that come back, merged.
type reply struct {
	Last bool `json:"last"`

	Python string `json:"python"`
	Major  int    `json:"major"`
	// Prefixes are where it is installed. UserSite has the base and the folder of any packages of the user's own.
	Prefixes []string `json:"prefixes"`
	UserSite []string `json:"user_site"`

	// Python2 says that the files use a name which only Python 2 has.
	Python2 bool `json:"python2"`
	// Abandoned are the statements that were not run to their end, as file:line.
	Abandoned []string `json:"abandoned"`
	description
	watch

	// Move is in the game's notation, or is a board, or else is as Python writes what was returned.
	Move    string  `json:"move"`
	Seconds float64 `json:"seconds"`
	Counts  *counts `json:"counts"`
	Stack   *stack  `json:"stack"`

	Error     *exception `json:"error"`
	OutOfTime bool       `json:"out_of_time"`

	stacks []stack
	wall   time.Duration
}

// bridge is a Python process that has loaded the user's file.
type bridge struct {
	*runner.Dialogue
	hello, loaded reply
	// grown is how far its searches have raised its peak memory.
	grown int64
}

// longestLoad is the time for Python to start, and again for the file to be imported.
const longestLoad = 20 * time.Second

// errNoPython is an interpreter that did not start, which is no fault of the user's file.
var errNoPython = errors.New("did not start as Python 2.7 or 3")

// greet starts a bridge that has loaded nothing yet.
func greet(ctx context.Context, host runner.Host, interpreter string) (b *bridge, err error) {
	var installed reply
	if host.Confined {
		if installed, err = installationOf(ctx, host, interpreter); err != nil {
			return nil, err
		}
	}
	job := host.Job(cmp.Or(installed.Python, interpreter), "-B", "-c", bootstrap)
	job.Env = []string{"PYTHONIOENCODING=utf-8", "MPLBACKEND=Agg"}
	if host.Confined || os.Getenv("PYTHONHASHSEED") == "" { // so that a set of moves has the same order in every sample
		job.Env = append(job.Env, "PYTHONHASHSEED=0")
	}
	for _, prefix := range installed.Prefixes {
		job.Readable = slices.Concat(job.Readable, process.InstalledIn(prefix), []string{filepath.Join(prefix, "pyvenv.cfg")})
	}
	if site := installed.UserSite; site != nil {
		job.Env, job.Readable = append(job.Env, "PYTHONUSERBASE="+site[0]), append(job.Readable, site[1])
	}
	b = &bridge{}
	b.Dialogue, err = runner.Start(host.Supervisor, job)
	if err == nil {
		b.hello, err = b.exchange(ctx, longestLoad, bridgeSource())
	}
	if err != nil {
		b.Close()
		return nil, fmt.Errorf("%s %w: %w", interpreter, errNoPython, err)
	}
	return b, nil
}

// installations has the greeting of each interpreter, as it gives that unconfined.
var installations sync.Map

// installationOf finds out what an interpreter must be able to read. What is on the PATH may be a script that only chooses one.
func installationOf(ctx context.Context, host runner.Host, interpreter string) (reply, error) {
	if known, is := installations.Load(interpreter); is {
		return known.(reply), nil
	}
	b, err := greet(ctx, runner.Host{Supervisor: host.Supervisor}, interpreter)
	if err != nil {
		return reply{}, err
	}
	b.Close()
	installations.Store(interpreter, b.hello)
	return b.hello, nil
}

func startBridge(ctx context.Context, host runner.Host, interpreter string, load request) (*bridge, error) {
	b, err := greet(ctx, host, interpreter)
	if err != nil {
		return nil, err
	}
	b.loaded, err = b.ask(ctx, longestLoad, load)
	if ended, ok := errors.AsType[*runner.Ended](err); ok && ended.Breach == process.Time {
		err = fmt.Errorf("importing it took over %v; put what it runs under if __name__ == \"__main__\"", longestLoad)
	}
	if err == nil && b.loaded.Error != nil {
		err = b.loaded.explained(b.hello.Major)
	}
	if err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

func (b *bridge) ask(ctx context.Context, limit time.Duration, r request) (reply, error) {
	line, _ := json.Marshal(r) // plain strings and numbers
	return b.exchange(ctx, limit, string(line)+"\n")
}

func (b *bridge) exchange(ctx context.Context, limit time.Duration, lines string) (r reply, err error) {
	r.wall, err = b.Exchange(ctx, limit, lines, func(line string) bool {
		// What is no reply was printed as Python started.
		if json.Unmarshal([]byte(line), &r) == nil && r.Stack != nil {
			r.stacks, r.Stack = append(r.stacks, *r.Stack), nil
		}
		return r.Last
	})
	return r, err
}
