package contest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sourcegraph/conc/iter"

	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/programs/submissions"
)

// Entry is an entrant as it was named.
type Entry struct {
	runner.Spec
	// Challenger marks, in a gauntlet, those who play all the others and not each other.
	Challenger bool
	// Problem is why a submission has no player.
	Problem error
}

// Field says who is to play. It must be closed once they have.
type Field struct {
	// Names are players, and classes as EXPORT[:Class][,depth=D].
	Names []string
	// Gauntlet makes challengers of those that the first name stands for.
	Gauntlet bool
	// Depth is that of a Python player which is given none, and BestTime the time of "best".
	Depth    int
	BestTime time.Duration
	submissions.Options
	// Memory is the limit on a submission while its player is looked for.
	Memory int64

	classes []*submissions.Class
}

// Read returns the entrants, and tells of what was chosen or passed over in a class.
func (f *Field) Read(ctx context.Context) (entries []Entry, warnings []string, err error) {
	for i, text := range f.Names {
		named := make([]Entry, 1)
		if export, rest, isClass := submissions.Cut(text); isClass {
			named, err = f.enter(ctx, export, rest, &warnings)
		} else {
			named[0].Spec, err = programs.ParsePlayer(text, f.BestTime)
		}
		if err != nil {
			return nil, nil, err
		}
		for _, e := range named {
			if slices.ContainsFunc(entries, func(other Entry) bool { return other.Name == e.Name }) {
				return nil, nil, fmt.Errorf("two entrants are called %.60q; give one another name=", e.Name)
			}
			if len(entries) == submissions.Most {
				return nil, nil, fmt.Errorf("a tournament has at most %d entrants", submissions.Most)
			}
			if e.Kind.Depth > 0 {
				e.Depth = cmp.Or(e.Depth, f.Depth)
			}
			e.Challenger = f.Gauntlet && i == 0
			entries = append(entries, e)
		}
	}
	return entries, warnings, nil
}

func (f *Field) enter(ctx context.Context, export, rest string, warnings *[]string) ([]Entry, error) {
	class, err := submissions.Read(export, rest, f.Options)
	if err != nil {
		return nil, err
	}
	f.classes = append(f.classes, class)
	host := programs.Host{Memory: f.Memory}
	defer host.Close()
	entries := iter.Map(class.Submissions, func(s **submissions.Submission) Entry {
		program, err := (*s).Open(ctx, &host)
		if err == nil {
			(*s).Enter(program)
		}
		return Entry{Spec: (*s).Spec, Problem: err}
	})
	*warnings = append(*warnings, class.Warnings...)
	for _, s := range class.Submissions {
		for _, remark := range s.Remarks {
			*warnings = append(*warnings, s.Name+": "+remark)
		}
	}
	return entries, ctx.Err()
}

// Close removes the copies of any submissions.
func (f *Field) Close() (err error) {
	for _, class := range f.classes {
		err = errors.Join(err, class.Close())
	}
	return err
}
