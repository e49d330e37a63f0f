package main

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// build compiles the benchmarks of a commit and of the working tree into scratch.
// It reads the commit through "git archive", which leaves the repository untouched.
func build(ctx context.Context, commit, scratch string) (binaries [2]string, err error) {
	archive, err := output(ctx, ".", "git", "archive", "--format=zip", "--end-of-options", commit)
	if err != nil {
		return binaries, err
	}
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return binaries, err
	}
	source := filepath.Join(scratch, "source")
	if err := os.CopyFS(source, files); err != nil {
		return binaries, err
	}
	for i, dir := range []string{source, "."} {
		binaries[i] = filepath.Join(scratch, fmt.Sprintf("bench%d.exe", i))
		if _, err := output(ctx, dir, "go", "test", "-c", "-trimpath", "-o", binaries[i], "./bench"); err != nil {
			return binaries, err
		}
		if _, err := os.Stat(binaries[i]); err != nil {
			return binaries, fmt.Errorf("%s has no benchmarks in ./bench", []string{commit, "the working tree"}[i])
		}
	}
	return binaries, nil
}

func output(ctx context.Context, dir, name string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, name, args...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		if stderr.Len() == 0 { // a benchmark reports its failure on stdout
			stderr.Write(out)
		}
		return nil, fmt.Errorf("%s %s: %w: %s", filepath.Base(name), args[0], err, strings.TrimSpace(stderr.String()))
	}
	return out, nil
}
