package python

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/programs/source"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// description is what the bridge has found in a file.
type description struct {
	Form     form `json:"form"`
	Searches []struct {
		Name       string `json:"name"`
		TakesDepth bool   `json:"takes_depth"`
		Prunes     bool   `json:"prunes"`
		Recurs     bool   `json:"recurs"`
		Choices    string `json:"choices"`
		// About and EvalAbout start the docstrings of the search and of its evaluation.
		About     string `json:"about"`
		EvalAbout string `json:"eval_about"`
		// Guessed has the arguments that it needs and its form does not have, with the values that they get.
		Guessed string `json:"guessed"`
	} `json:"searches"`
	// PassedOver are the file's other players.
	PassedOver []string `json:"passed_over"`
	// Files are the user's own that were imported or read, and ImportPath has the user's folders in sys.path.
	Files      []string `json:"files"`
	ImportPath []string `json:"import_path"`
}

// form is what follows from the way in which a program is written.
type form struct {
	// Game and Size are empty if it takes any.
	Game            string `json:"game"`
	Size            string `json:"size"`
	Square          bool   `json:"square"`
	TakesFinished   bool   `json:"takes_finished"`
	UnsearchedPlies int    `json:"unsearched_plies"`
	// UsesSize says that an expression of --call does.
	UsesSize bool `json:"uses_size"`
}

// describe has the bridge choose the searches of a file, or the one that is named.
func (p *player) describe(ctx context.Context, path, name string) error {
	got, err := p.running.ask(ctx, longestLoad, request{Do: "describe", Path: path, Search: name})
	if err == nil && got.Error != nil {
		err = got.explained(p.running.hello.Major)
	}
	if err != nil {
		return err
	}
	isCall := len(p.load.Calls) > 0
	p.form, p.files, p.guessed = got.Form, source.OfLoaded(got.Files, got.ImportPath), map[string]string{}
	if p.host.Confined { // it could have plybench read what it may not
		p.files = slices.DeleteFunc(p.files, func(path string) bool { return !strings.HasPrefix(path, p.host.Dir+string(filepath.Separator)) })
	}
	p.traits = runner.Traits{
		Size: p.form.Size, NoRules: isCall, UnsearchedPlies: p.form.UnsearchedPlies,
		TakesPositions: !isCall, TakesFinished: p.form.TakesFinished, Remembers: true, Traces: true,
	}
	if p.form.Game == catalog.Games()[0].Name || p.form.UsesSize {
		p.traits.StudySizes = []string{"4", "6", "8"}
	}
	if p.form.UsesSize {
		p.traits.Size = "8"
	}
	var names, remarks []string
	for _, s := range got.Searches {
		p.traits.Searches = append(p.traits.Searches, runner.Search{
			Name: s.Name, Program: path + ":" + s.Name, NoDepth: !s.TakesDepth, Prunes: s.Prunes, Recurs: s.Recurs, Choices: s.Choices,
			About: results.About{Search: s.About, Evaluation: s.EvalAbout},
		})
		if names, p.guessed[s.Name] = append(names, s.Name), s.Guessed; s.Guessed != "" {
			remarks = append(remarks, fmt.Sprintf("%s is given %s, for want of a default", s.Name, s.Guessed))
		}
	}
	if len(got.PassedOver) > 0 {
		remarks = append(remarks, fmt.Sprintf("in %s, plybench takes %s, and not %s; name another after a colon", path, human.List(names), human.List(got.PassedOver)))
	}
	p.traits.Remark = strings.Join(remarks, "; ")
	return nil
}

// UsualGame is that of the form. An expression of --call gets a label that claims nothing.
func (p *player) UsualGame(context.Context, bool) (string, error) {
	if p.traits.NoRules {
		return "game", nil
	}
	return cmp.Or(p.form.Game, catalog.Games()[0].Name), nil
}

func (p *player) Admit(_ context.Context, requests ...runner.Request) error {
	for _, r := range requests {
		if err := p.refusal(r, requests[0]); err != nil {
			return runner.Misuse{Cause: err}
		}
	}
	return nil
}

func (p *player) refusal(r, first runner.Request) error {
	switch m := r.Method; {
	case m.Eval != "" || m.Threads > 1 || m.TableBytes > 0:
		return errors.New("--eval, --threads and --hash do not reach a Python search, which has only a size and a depth")
	case p.traits.NoRules && (r.Setup.Position+r.Setup.Moves != "" || r.OneOfMany):
		return errors.New("--call is given no position; make the one that you want in the expression")
	case p.traits.NoRules && !p.form.UsesSize && r.Setup.Size != first.Setup.Size:
		return errors.New("--call does not use size, so every --size would be the same search")
	case p.traits.NoRules:
	case r.State == nil && p.form.Game == "":
		return fmt.Errorf("plybench has no board of %s to give it; measure it with --call", r.Setup.Game)
	case r.State == nil || r.State.Game().Name != cmp.Or(p.form.Game, r.State.Game().Name):
		return fmt.Errorf("a player of this form plays only %s", p.form.Game)
	case p.form.Square && r.State.Size().Width != r.State.Size().Height:
		return fmt.Errorf("%s has only square boards, and %v is not", courseFile, r.State.Size())
	case p.form.Size != "" && p.form.Size != r.State.Size().String():
		return fmt.Errorf("it has only a board of %s, and this is %v", p.form.Size, r.State.Size())
	}
	return nil
}
