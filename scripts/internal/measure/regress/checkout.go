package regress

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// commitOf returns the hash of the revision that a flag names.
func (s *session) commitOf(ctx context.Context, flag, revision string) (string, error) {
	commit, err := s.line(ctx, s.here, "git", "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("%s: %s has no commit %q; in a shallow clone, fetch it first", flag, s.root, revision)
	}
	return commit, nil
}

// checkOut copies a commit into the scratch folder.
func (s *session) checkOut(ctx context.Context, name, commit string) (tree, error) {
	t := tree{name: name, mirror: filepath.Join(s.scratch, commit[:12])}
	if err := s.export(ctx, t, s.root, commit); err != nil {
		return t, fmt.Errorf("cannot read %s: %w", name, err)
	}
	t.linkSurroundings(s.root)
	t.dir = t.copyOf(s.here)
	if workspace := os.Getenv("GOWORK"); filepath.IsAbs(workspace) {
		folder, err := realPath(filepath.Dir(workspace))
		if err != nil {
			return t, fmt.Errorf("GOWORK: %w", err)
		}
		t.env = []string{"GOWORK=" + filepath.Join(t.copyOf(folder), filepath.Base(workspace))}
	}
	return t, os.MkdirAll(t.dir, 0o777) // the commit may not have had this folder
}

// copyOf returns the counterpart of a path in the copy.
func (t tree) copyOf(path string) string {
	return filepath.Join(t.mirror, strings.TrimPrefix(path, filepath.VolumeName(path)))
}

// export writes a commit of a repository, with its submodules, to the repository's counterpart.
// It uses an index of its own, which leaves the user's alone. "git archive" would leave out
// whatever is marked export-ignore, as test data often is.
func (s *session) export(ctx context.Context, t tree, repository, commit string) error {
	target := t.copyOf(repository)
	if err := os.MkdirAll(target, 0o777); err != nil {
		return err
	}
	git := func(args ...string) ([]byte, error) {
		settings := []string{"git", "-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "-c", "core.fsmonitor=false", "-c", "submodule.recurse=false"}
		return s.output(ctx, repository, []string{"GIT_INDEX_FILE=" + filepath.Join(s.scratch, "index")}, append(settings, args...)...)
	}
	if _, err := git("read-tree", commit); err != nil {
		return err
	}
	if _, err := git("checkout-index", "--all", "--prefix="+filepath.ToSlash(target)+"/"); err != nil {
		return err
	}
	entries, err := git("ls-files", "--stage", "-z")
	if err != nil {
		return err
	}
	const submoduleMode = "160000 "
	for entry := range strings.SplitSeq(string(entries), "\x00") {
		entry, isSubmodule := strings.CutPrefix(entry, submoduleMode)
		if !isSubmodule {
			continue
		}
		commit, _, _ := strings.Cut(entry, " ")
		_, path, _ := strings.Cut(entry, "\t")
		submodule := filepath.Join(repository, path)
		if _, err := os.Stat(filepath.Join(submodule, ".git")); errors.Is(err, os.ErrNotExist) {
			continue // the working tree does without it too
		}
		if err := s.export(ctx, t, submodule, commit); err != nil {
			return fmt.Errorf("the submodule %s: %w", path, err)
		}
	}
	return nil
}

// linkSurroundings links to all that lies around the repository, so that a relative replace,
// a go.work or a link that leads out of it finds the same from the copy. Most modules need
// none of them, so a link that cannot be made is left for the go command to miss.
func (t tree) linkSurroundings(root string) {
	for inner, outer := root, filepath.Dir(root); outer != inner; inner, outer = outer, filepath.Dir(outer) {
		entries, _ := os.ReadDir(outer)
		for _, entry := range entries {
			if path := filepath.Join(outer, entry.Name()); path != inner {
				_ = os.Symlink(path, t.copyOf(path))
			}
		}
	}
}
