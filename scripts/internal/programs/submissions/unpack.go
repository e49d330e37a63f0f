package submissions

import (
	"archive/zip"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// The limits on one submission, with its zips unpacked.
const (
	mostBytes = 100 << 20
	mostFiles = 5000
	mostZips  = 3 // one within another
)

// unpacker copies a submission into a folder of its own.
type unpacker struct {
	root   *os.Root
	bytes  int64
	count  int
	digest hash.Hash
	// written and links are the names of the files that were copied, and of those that were not.
	written, links []string
}

// unpack copies a student's files, and those of the shared ones that they have none of the name of.
func (s *Submission) unpack(shared []file) error {
	root, err := os.OpenRoot(s.Dir)
	if err != nil {
		return err
	}
	defer root.Close()
	u := unpacker{root: root, digest: sha256.New()}
	if err := u.addAll(".", withPlainNames(s.files), 0); err != nil {
		return err
	}
	s.own = slices.Clone(u.written)
	for _, f := range shared {
		if !slices.ContainsFunc(u.written, func(name string) bool { return path.Base(name) == f.name }) {
			err = errors.Join(err, u.add(f.name, f, 0))
		}
	}
	if s.Digest = fmt.Sprintf("%x", u.digest.Sum(nil)[:8]); len(u.links) > 0 {
		s.remark("%.200s is left out, as a link out of its folder or a file that cannot be read", human.List(u.links))
	}
	return err
}

// addAll goes by the sizes that the files claim, so that it refuses before it has written anything.
func (u *unpacker) addAll(dir string, all []file, zips int) error {
	for _, f := range all {
		u.bytes, u.count = u.bytes+f.size, u.count+1
		switch {
		case !filepath.IsLocal(filepath.FromSlash(f.name)):
			return fmt.Errorf("its file %.200q would unpack outside its folder", f.name)
		case u.bytes > mostBytes || u.count > mostFiles || zips > mostZips:
			return fmt.Errorf("it unpacks past the limit of %s, %d files or %d zips within one another", human.Bytes(mostBytes), mostFiles, mostZips)
		}
	}
	for _, f := range all {
		if name := path.Join(dir, f.name); f.isFolder() {
			continue
		} else if err := u.add(name, f, zips); err != nil {
			return fmt.Errorf("%s: %w", f.name, err)
		}
	}
	return nil
}

func (u *unpacker) add(name string, f file, zips int) error {
	if f.open == nil {
		u.links = append(u.links, name)
		return nil
	}
	from, err := f.open()
	if err := cmp.Or(err, u.root.MkdirAll(path.Dir(name), 0o700)); err != nil {
		return err
	}
	defer from.Close()
	to, err := u.root.Create(name)
	if err != nil {
		return err
	}
	defer to.Close()
	fmt.Fprintf(u.digest, "%q %d\n", name, f.size)
	size, err := io.Copy(io.MultiWriter(to, u.digest), from)
	if u.written = append(u.written, name); err != nil || !hasExtension(name, ".zip") {
		return err
	}
	archive, err := zip.NewReader(to, size)
	if err != nil {
		return err
	}
	// A zip has a folder of its own, since two may hold files of one name.
	return u.addAll(name+".d", withPlainNames(listZip(archive)), zips+1)
}

// copyMark is what Canvas or a browser adds to a name that it has seen before.
var copyMark = regexp.MustCompile(`(?:-\d+| ?\(\d+\)|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})+(\.\w+)$`)

// withPlainNames lets konane-1.py be imported as konane. Of several copies, that is the one with
// the highest number. Any other file keeps its own name as well, which may be the one that is meant.
func withPlainNames(all []file) []file {
	all = slices.Clone(all)
	slices.SortStableFunc(all, func(a, b file) int { return cmp.Or(len(b.name)-len(a.name), strings.Compare(b.name, a.name)) })
	taken := map[string]bool{}
	for _, f := range all {
		taken[f.name] = true
	}
	for i, f := range all {
		plain := copyMark.ReplaceAllString(f.name, "$1")
		if taken[plain] || hasExtension(plain, ".zip", ".pdf") {
			continue
		}
		if all[i].name, taken[plain] = plain, true; !isPython(plain) {
			all = append(all, f)
		}
	}
	return all
}
