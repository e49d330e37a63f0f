package python

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

//go:embed bridge/*.py
var bridgeFiles embed.FS

// bridgeModules come each after those that it imports. The last has main.
var bridgeModules = []string{"files", "load", "players", "count", "reach", "sample", "serve"}

// bootstrap runs the first line of its input, so that nothing is written to disk. Until the bridge
// has imported what it needs, the current folder must not hide the standard library.
const bootstrap = "import sys;sys.path[:]=[p for p in sys.path if p];exec(eval(sys.stdin.readline()))"

// bridgeSource returns the bridge as one Python string.
func bridgeSource() string {
	var source strings.Builder
	for _, short := range bridgeModules {
		name := "plybench_" + short
		text, _ := bridgeFiles.ReadFile("bridge/" + name + ".py") // it is embedded
		fmt.Fprintf(&source, "m = sys.modules[%[1]q] = type(sys)(%[1]q)\neval(compile(%[2]s, '<%[1]s>', 'exec'), vars(m))\n", name, strconv.QuoteToASCII(string(text)))
	}
	return strconv.QuoteToASCII(source.String()+"m.main()\n") + "\n"
}

// request is a line to the bridge. Without a board, it loads the file at Path.
type request struct {
	Path      string   `json:"path,omitempty"`
	Class     string   `json:"class,omitempty"`
	Board     []string `json:"board,omitempty"`
	Side      string   `json:"side,omitempty"`
	Depth     int      `json:"depth"`
	Limit     float64  `json:"limit"`
	Seed      uint64   `json:"seed"`
	Continues bool     `json:"continues,omitempty"`
	Begin     bool     `json:"begin,omitempty"`
	Trace     bool     `json:"trace,omitempty"`
	Profile   bool     `json:"profile,omitempty"`
}

// reply is the lines that come back, merged.
type reply struct {
	Last bool `json:"last"`

	Python string `json:"python"`
	Major  int    `json:"major"`

	Classes []class `json:"classes"`
	// Files are the user's own that were imported or read, and ImportPath has the user's folders in sys.path.
	Files      []string `json:"files"`
	ImportPath []string `json:"import_path"`
	// Python2 says that the files use a name which only Python 2 has.
	Python2 bool `json:"python2"`
	// Abandoned are the statements that were not run to their end, as file:line.
	Abandoned []string `json:"abandoned"`

	// Cells is nil if what the player returned is no move.
	Cells    []int         `json:"cells"`
	Returned string        `json:"returned"`
	Seconds  float64       `json:"seconds"`
	Boards   float64       `json:"boards"`
	Reach    *runner.Reach `json:"reach"`
	Stack    *stack        `json:"stack"`

	// Delegated says that another process may have made boards too.
	Delegated bool `json:"delegated"`

	Error     *exception `json:"error"`
	OutOfTime bool       `json:"out_of_time"`

	stacks []stack
	wall   time.Duration
}

// bridge is a Python process that has loaded the user's file.
type bridge struct {
	*runner.Dialogue
	hello, loaded reply
	// idle is its resident memory before any search.
	idle int64
}

// longestLoad is the time for Python to start, and again for the file to be imported.
const longestLoad = 20 * time.Second

// errNoPython is an interpreter that did not start, which is no fault of the user's file.
var errNoPython = errors.New("did not start as Python 2.7 or 3")

func startBridge(ctx context.Context, host runner.Host, interpreter, path string) (b *bridge, err error) {
	job := process.Job{Path: interpreter, Args: []string{interpreter, "-B", "-c", bootstrap}, Env: []string{"PYTHONIOENCODING=utf-8"}, Limits: process.Limits{Memory: host.Memory}}
	if os.Getenv("PYTHONHASHSEED") == "" { // so that a set of moves has the same order in every sample
		job.Env = append(job.Env, "PYTHONHASHSEED=0")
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
	b.loaded, err = b.ask(ctx, longestLoad, request{Path: path})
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
	b.idle = b.Resident()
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
