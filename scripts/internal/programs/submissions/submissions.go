// Package submissions takes a class's work as it was downloaded, and makes a player of each
// student's. Every one is copied to a folder of its own, to which it is then confined.
package submissions

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// Most is as many students as can play a round robin within the limit on games.
const Most = 450

// Options say how to take a class.
type Options struct {
	// Trust runs the submissions with the user's own rights.
	Trust bool
	// Shared are files for every submission that has none of that name.
	Shared []string
}

// Submission is one student's work.
type Submission struct {
	// Spec has the student's name. It names their player once the submission has been opened.
	runner.Spec
	// ID is their number in the export, if it gives one.
	ID string
	// Digest changes with any of its files.
	Digest string
	// Problem is why it could not be unpacked.
	Problem error
	// Remarks tell of what was chosen or left out.
	Remarks []string

	files []file
	// own are the student's files within Dir, and class any ":NAME" that the teacher has given.
	own   []string
	class string
}

func (s *Submission) remark(format string, args ...any) {
	s.Remarks = append(s.Remarks, human.Printable(fmt.Sprintf(format, args...)))
}

// Class is the submissions of one export. It must be closed.
type Class struct {
	Submissions []*Submission
	// Warnings tell of files that are nobody's.
	Warnings []string
	scratch  string
}

// Cut takes the longest start of text that names an export, so that its name may have a comma.
func Cut(text string) (export, rest string, found bool) {
	if programs.StartsWithPlayer(text) {
		return "", "", false
	}
	export, rest = runner.CutPath(text)
	info, err := os.Stat(export)
	return export, rest, err == nil && (info.IsDir() && !programs.IsProject(export) || hasExtension(export, ".zip"))
}

// Read unpacks a folder or a zip. rest is what follows it in a player, as in ":Class,depth=3".
func Read(export, rest string, o Options) (*Class, error) {
	model, err := programs.ReadPlayer(playerFile + rest)
	if err != nil {
		return nil, fmt.Errorf("%s: each submission is the %w", export, err)
	}
	if err := process.CanConfine(export); err != nil && !o.Trust {
		return nil, fmt.Errorf("the submissions in %s cannot be kept from your files: %w; to run them with your own rights, give --trust", export, err)
	}
	model.Confined = !o.Trust
	c := &Class{}
	if err := c.unpack(export, model, o); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", export, err), c.Close())
	}
	if strings.Contains(","+strings.TrimLeft(rest, ",:"), ",name=") {
		if len(c.Submissions) > 1 {
			return nil, errors.Join(fmt.Errorf("%s: submissions go by their students' names, so name= does not apply", export), c.Close())
		}
		c.Submissions[0].Name = model.Name
	}
	return c, nil
}

func (c *Class) unpack(export string, model runner.Spec, o Options) (err error) {
	whole, _ := filepath.Abs(export) // only for its last part
	name, zipped := filepath.Base(whole), hasExtension(export, ".zip")
	var all []file
	if zipped {
		archive, err := zip.OpenReader(export)
		if err != nil {
			return err
		}
		defer archive.Close()
		name, all = stem(name), listZip(&archive.Reader)
	} else if all, err = listFolder(export, o.Trust); err != nil {
		return err
	}
	l, err := sortOut(name, all, zipped)
	switch c.Submissions = l.listed(); {
	case err != nil:
		return err
	case len(c.Submissions) == 0:
		return errors.New("it has no submissions: give the download from Canvas, Moodle or Gradescope, or a folder with a subfolder for each student")
	case len(c.Submissions) > Most:
		return fmt.Errorf("it has %d submissions, and the limit is %d", len(c.Submissions), Most)
	case len(l.leftOut) > 0:
		c.Warnings = append(c.Warnings, fmt.Sprintf("%s: this leaves out what is nobody's, %.200s; to give every submission a file, name it with --with", export, human.Printable(human.List(l.leftOut))))
	}
	var shared []file
	for _, path := range o.Shared {
		if _, err := os.ReadFile(path); err != nil {
			return fmt.Errorf("--with: %w", err)
		}
		shared = append(shared, file{name: filepath.Base(path), open: func() (io.ReadCloser, error) { return os.Open(path) }})
	}
	c.scratch, err = os.MkdirTemp("", "plybench-class-")
	if err == nil {
		c.scratch, err = filepath.Abs(c.scratch)
	}
	for i := 0; err == nil && i < len(c.Submissions); i++ {
		s := c.Submissions[i]
		model.Name = s.Name
		s.Spec, s.class = model, strings.TrimPrefix(model.Program, playerFile)
		s.Dir = filepath.Join(c.scratch, strconv.Itoa(i)+"-")
		err = os.Mkdir(s.Dir, 0o700)
		s.Problem = cmp.Or(err, s.unpack(append(shared, l.shared...)))
	}
	return err
}

// Close removes the copies, and whatever they have written.
func (c *Class) Close() error { return os.RemoveAll(c.scratch) }
