package study

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/sourcegraph/conc/pool"

	"github.com/plybench/plybench/scripts/internal/measure/check"
	"github.com/plybench/plybench/scripts/internal/programs/submissions"
	"github.com/plybench/plybench/scripts/internal/render/scoreboard"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/sys/files"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// Marking is the check of a whole class.
type Marking struct {
	*check.Marker
	// Out, if set, is the CSV. The students' pages, and a results file from which a later run carries on, go beside it.
	Out string
	// Cores is how many submissions are checked at once, or 0 for all that the machine has.
	Cores int
}

func (m Marking) beside(suffix string) string {
	return strings.TrimSuffix(m.Out, filepath.Ext(m.Out)) + suffix
}

// Pages returns the folder of the students' pages.
func (m Marking) Pages() string { return m.beside(submissions.PagesSuffix) }

// Run returns the marks in the order of the class. It checks only those that have changed since an earlier run.
func (m Marking) Run(ctx context.Context, class []*submissions.Submission, meter *progress.Meter) (marks []results.Mark, err error) {
	if m.Out == "" {
		return m.mark(ctx, class, nil, func(string) error { return nil }, meter)
	}
	_, err = AddTo(m.beside("-checks.txt"), func(file *resultfile.Journal, earlier *results.Set) (err error) {
		writer := earlier.Begin(results.Settings{}, "")
		if len(earlier.Runs) == 0 { // so that it is a results file even if nobody loads
			err = file.Append(writer.Headed(""))
		}
		if err == nil {
			marks, err = m.mark(ctx, class, earlier.Marks, func(lines string) error { return file.Append(writer.Headed(lines)) }, meter)
		}
		return err
	})
	return marks, err
}

func (m Marking) mark(ctx context.Context, class []*submissions.Submission, earlier []results.Mark, keep func(lines string) error, meter *progress.Meter) ([]results.Mark, error) {
	marks, due := make([]results.Mark, len(class)), []int{}
	for i, s := range class {
		edit := m.Edit(s)
		if at := slices.IndexFunc(earlier, func(mark results.Mark) bool { return mark.Name == s.Name && mark.Edit == edit }); at >= 0 {
			marks[i] = earlier[at]
		} else {
			due = append(due, i)
		}
	}
	if len(due) < len(class) {
		meter.Say("%d of the %d submissions are as they were when they were checked", len(class)-len(due), len(class))
	}
	var ending sync.Mutex
	done, checks := 0, pool.New().WithMaxGoroutines(cmp.Or(m.Cores, runtime.GOMAXPROCS(0))).WithContext(ctx).WithCancelOnError().WithFirstError()
	meter.Count("submissions", done, len(due))
	for _, i := range due {
		checks.Go(func(ctx context.Context) error {
			mark, err := m.Mark(ctx, class[i])
			if err != nil {
				return fmt.Errorf("%s: %w", mark.Name, err)
			}
			ending.Lock()
			defer ending.Unlock()
			// As the file gives it back, so that the marks are the same whether or not they were resumed.
			text, _ := json.Marshal(mark) // plain strings and finite numbers
			err = json.Unmarshal(results.Shareable(text), &marks[i])
			done++
			meter.Count("submissions", done, len(due))
			meter.Say("%s: %s", mark.Name, scoreboard.Verdict(mark))
			if err != nil || !mark.Loaded { // the cause may be the machine's, such as a missing module, and it is quick to try again
				return err
			}
			return keep(results.Lines(results.Note{Mark: &mark}))
		})
	}
	return marks, checks.Wait()
}

// Save writes each student's page, and then the CSV, which names them.
func (m Marking) Save(w *files.Writer, marks []results.Mark) error {
	pages := scoreboard.PageNames(marks)
	for i, mark := range marks {
		path := filepath.Join(m.Pages(), pages[i])
		page, err := scoreboard.Feedback(mark).HTML()
		if err == nil {
			err = w.Write(path, page)
		}
		if err != nil {
			return err
		}
		pages[i] = filepath.Base(m.Pages()) + "/" + filepath.Base(w.Path(path))
	}
	return w.Write(m.Out, scoreboard.MarksCSV(marks, pages))
}
