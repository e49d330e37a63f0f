package promises

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gotest.tools/v3/assert"
)

func TestEveryCommandAndFlagRemains(t *testing.T) {
	failOn(t, missing(t, commandsFile, current.commands(t)))
}

func TestEveryMakeTargetRemains(t *testing.T) {
	failOn(t, missing(t, targetsFile, makeTargets(t, repository)))
}

var (
	commandList = regexp.MustCompile(`(?m)^.*Commands:\n((?:  .*\n)+)`)
	// flagLine matches the short name, the long name, and the name of a value that cannot be left out.
	flagLine   = regexp.MustCompile(`(?m)^  (?:(-\w), |    )(--[\w-]+)(?:( [^ \[]+)  )?`)
	targetLine = regexp.MustCompile(`(?m)^  make (\S+)`)
)

// commands lists a command, its flags and its subcommands, as their help gives them.
func (p program) commands(t *testing.T, command ...string) []string {
	t.Helper()
	help, _ := p.run(t, "", append(slices.Clone(command), "--help")...)
	name := strings.Join(append([]string{"plybench"}, command...), " ")
	lines := []string{name}
	for _, flag := range flagLine.FindAllStringSubmatch(help, -1) {
		short, long, value := flag[1], flag[2], ""
		if flag[3] != "" {
			value = " VALUE"
		}
		lines = append(lines, name+" "+long+value)
		if short != "" {
			lines = append(lines, name+" "+short+value)
		}
	}
	for _, list := range commandList.FindAllStringSubmatch(help, -1) {
		for line := range strings.Lines(list[1]) {
			lines = append(lines, p.commands(t, append(slices.Clone(command), strings.Fields(line)[0])...)...)
		}
	}
	return lines
}

func makeTargets(t *testing.T, tree string) (targets []string) {
	t.Helper()
	if _, err := exec.LookPath("make"); err != nil {
		t.Skip(err)
	}
	read(t, filepath.Join(tree, "Makefile")) // go test keeps a pass only until a file that the test has read changes
	help, err := exec.CommandContext(t.Context(), "make", "-C", tree, "help").CombinedOutput()
	assert.NilError(t, err, "%s", help)
	for _, target := range targetLine.FindAllStringSubmatch(string(help), -1) {
		targets = append(targets, target[1])
	}
	return targets
}
