package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"time"

	"github.com/google/pprof/driver"
	"github.com/google/pprof/profile"

	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
)

// listenOnLoopback opens a loopback address, given as PORT, :PORT or HOST:PORT. pprof's pages
// show source files, so they are not offered to the network.
func listenOnLoopback(address string) (net.Listener, error) {
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	if host == "" || host == "localhost" {
		host = "127.0.0.1"
	}
	if !isLoopback(host) {
		return nil, fmt.Errorf("%s is not a loopback address; use a port alone, such as :8080", host)
	}
	return net.Listen("tcp", net.JoinHostPort(host, port))
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

// servePprof offers pprof's own web pages for p until ctx ends.
func servePprof(ctx context.Context, listener net.Listener, p *profile.Profile) error {
	flags := flagSet{flag.NewFlagSet("pprof", flag.ContinueOnError), []string{
		"-http=" + listener.Addr().String(), "-no_browser", "-symbolize=none",
		"-trim_path=github.com/plybench/plybench", // so that, in a clone, it finds the source of a -trimpath build
		"search",
	}}
	return driver.PProf(&driver.Options{Flagset: flags, Fetch: given{p}, UI: silent{}, HTTPServer: func(args *driver.HTTPServerArgs) error {
		server := &http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch host, _, _ := net.SplitHostPort(r.Host); {
			case !isLoopback(host): // a web page that has pointed its own name at this machine
				http.Error(w, "use "+listener.Addr().String(), http.StatusForbidden)
			case r.URL.Path == "/" || r.URL.Path == "/graph" && !hasGraphviz():
				http.Redirect(w, r, "/flamegraph?"+r.URL.RawQuery, http.StatusFound)
			case args.Handlers[r.URL.Path] == nil:
				http.NotFound(w, r)
			default:
				args.Handlers[r.URL.Path].ServeHTTP(w, r)
			}
		})}
		defer context.AfterFunc(ctx, func() { _ = server.Close() })() // Serve reports how it ended
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	}})
}

func hasGraphviz() bool {
	_, err := exec.LookPath("dot")
	return err == nil
}

// given hands pprof a profile that is already in memory.
type given struct{ *profile.Profile }

func (g given) Fetch(string, time.Duration, time.Duration) (*profile.Profile, string, error) {
	return hotspots.WithShortNames(g.Profile), "", nil
}

// flagSet gives pprof a command line of its own.
type flagSet struct {
	*flag.FlagSet
	args []string
}

func (f flagSet) StringList(name, value, usage string) *[]*string {
	return &[]*string{f.String(name, value, usage)}
}
func (flagSet) ExtraUsage() string   { return "" }
func (flagSet) AddExtraUsage(string) {}
func (f flagSet) Parse(func()) []string {
	_ = f.FlagSet.Parse(f.args) // without its arguments, pprof gives an error of its own
	return f.Args()
}

// silent is a pprof terminal with nobody at it.
type silent struct{}

func (silent) ReadLine(string) (string, error)     { return "", io.EOF }
func (silent) Print(...any)                        {}
func (silent) PrintErr(...any)                     {}
func (silent) IsTerminal() bool                    { return false }
func (silent) WantBrowser() bool                   { return false }
func (silent) SetAutoComplete(func(string) string) {}
