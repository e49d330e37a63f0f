package cli

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
)

var (
	shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")
	link       = regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)`)
	makeTarget = regexp.MustCompile("(?m)(?:^|`)make ([a-z-]+)")
)

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r", "")
}

func eachPage(t *testing.T, check func(t *testing.T, path, text string)) {
	t.Helper()
	pages, _ := filepath.Glob(repository + "/docs/*.md")
	for _, path := range append(pages, repository+"/README.md") {
		t.Run(filepath.Base(path), func(t *testing.T) { check(t, path, readText(t, path)) })
	}
}

func rootOf(t *testing.T) *cobra.Command {
	t.Helper()
	root, err := newRoot()
	if err != nil {
		t.Fatal(err)
	}
	return root
}

// parse checks the command and the flags of a line, and returns its arguments.
func parse(t *testing.T, line string) []string {
	t.Helper()
	words, err := shellquote.Split(line)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	cmd, rest, err := rootOf(t).Find(words[1:])
	if err == nil {
		cmd.InitDefaultHelpFlag()
		err = cmd.ParseFlags(rest)
	}
	if err != nil {
		t.Errorf("%s: %v", line, err)
	}
	return words[1:]
}

// The commands of a page run in order, in one folder. One whose comment says how long it
// "takes", or what it "needs", is only parsed.
func TestTheCommandsInTheDocsWork(t *testing.T) {
	t.Parallel()
	eachPage(t, func(t *testing.T, _, text string) {
		t.Parallel()
		dir := t.TempDir()
		if err := copyFolders(dir, "examples", "results/reference", "profiles/reference"); err != nil {
			t.Fatal(err)
		}
		_, noPython := exec.LookPath("python3")
		for _, block := range shellBlock.FindAllStringSubmatch(text, -1) {
			for line := range strings.Lines(strings.ReplaceAll(block[1], "\\\n", "")) {
				line, comment, _ := strings.Cut(line, " # ")
				if !strings.HasPrefix(line, "plybench ") {
					continue
				}
				cmd := exec.CommandContext(t.Context(), "plybench", parse(t, line)...)
				if strings.Contains(comment, "takes") || strings.Contains(comment, "needs") || strings.Contains(line, "python3") && noPython != nil {
					continue
				}
				cmd.Dir = dir
				if output, err := cmd.CombinedOutput(); err != nil {
					t.Errorf("%s: %v\n%s", line, err, output)
				}
			}
		}
	})
}

// anchorsOf names the headings of a page as GitHub does.
func anchorsOf(page string) (anchors []string) {
	for _, m := range heading.FindAllStringSubmatch(page, -1) {
		anchors = append(anchors, strings.NewReplacer(" ", "-", ",", "", "?", "", ".", "").Replace(strings.ToLower(m[1])))
	}
	return anchors
}

func TestTheDocsNameOnlyFilesAndTargetsThatExist(t *testing.T) {
	makefile := readText(t, repository+"/Makefile")
	eachPage(t, func(t *testing.T, path, text string) {
		for _, m := range link.FindAllStringSubmatch(text, -1) {
			target := filepath.Join(filepath.Dir(path), cmp.Or(m[1], filepath.Base(path)))
			if _, err := os.Stat(target); err != nil {
				t.Error(err)
			} else if m[2] != "" && !slices.Contains(anchorsOf(readText(t, target)), m[2]) {
				t.Errorf("%s has no heading for #%s", target, m[2])
			}
		}
		for _, m := range makeTarget.FindAllStringSubmatch(text, -1) {
			if !strings.Contains(makefile, "\n"+m[1]+":") {
				t.Errorf("the Makefile has no target %s", m[1])
			}
		}
	})
}

func TestEveryCommandHasExamplesThatParse(t *testing.T) {
	for _, cmd := range rootOf(t).Commands() {
		if cmd.Hidden {
			continue
		}
		if cmd.Example == "" {
			t.Errorf("%s has no example", cmd.Name())
		}
		for line := range strings.Lines(cmd.Example) {
			parse(t, line)
		}
	}
}
