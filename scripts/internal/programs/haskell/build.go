package haskell

import (
	"cmp"
	"context"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

//go:embed Driver.hs
var driverText string

// The driver ends in .exe everywhere, as it must on Windows.
const driverSource, driverFile = "Driver.hs", "driver.exe"

// compile has the language of the course's cabal file, and the optimisation that cabal gives it.
var compile = []string{
	"ghc", "-O", "-XHaskell2010", "-XDeriveAnyClass", "-XDeriveGeneric", "-package-env", "-",
	"-v0", "-w", "-fno-diagnostics-show-caret", "-isrc", driverSource, "-o", driverFile,
}

const longestBuild = 5 * time.Minute

// build returns the path of the driver for some modules, from the user's cache if it has been built before.
func build(ctx context.Context, host runner.Host, modules []module) (string, error) {
	ghc, err := exec.LookPath("ghc")
	if err != nil {
		return "", runner.Misusef("a Haskell project needs GHC, and there is no ghc on the PATH; install it with ghcup, or as your system's package ghc")
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	modules = append(slices.Clip(modules), module{driverSource, driverText})
	release, _ := filepath.EvalSymlinks(ghc) // the file that ghc links to is named for its version
	digest := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", release, compile, modules))
	driver := filepath.Join(cache, "plybench", "haskell", fmt.Sprintf("%x-%s", digest[:16], driverFile))
	if _, err := os.Stat(driver); err == nil {
		return driver, nil
	}

	// It is built from copies, so that it is of just the text in its digest, and has none of the user's paths.
	if err := os.MkdirAll(filepath.Dir(driver), 0o700); err != nil {
		return "", err
	}
	work, err := os.MkdirTemp(filepath.Dir(driver), "build")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(work)
	for _, m := range modules {
		path := filepath.Join(work, m.path)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(m.text), 0o600)); err != nil {
			return "", err
		}
	}
	var complaints []byte
	job := process.Job{Path: ghc, Args: compile, Dir: work, Limits: process.Limits{Time: longestBuild}}
	job.Confined, job.Readable = host.Confined, process.InstalledIn(filepath.Join(release, "..", "..")) // Haskell can run code as it is compiled
	job.Stderr = func(stderr io.Reader) { complaints, _ = io.ReadAll(io.LimitReader(stderr, 1<<16)) }   // the report says how it ended
	switch report, err := host.Supervisor.Run(ctx, job); {
	case err != nil:
		return "", err
	case report.Breach != process.None:
		return "", fmt.Errorf("ghc had not finished after %v", longestBuild)
	case report.Exit != nil:
		return "", fmt.Errorf("ghc cannot compile it: %.1000s", cmp.Or(firstComplaint(string(complaints)), report.Exit.Error()))
	}
	return driver, os.Rename(filepath.Join(work, driverFile), driver)
}

// firstComplaint returns the first of GHC's errors, on one line.
func firstComplaint(stderr string) string {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(stderr)) {
		if line = strings.TrimSpace(line); line == "" {
			break
		}
		lines = append(lines, line)
	}
	return runner.OneLine(strings.Join(lines, "\n"))
}
