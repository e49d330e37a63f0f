package cli

import (
	"os/exec"
	"strings"
	"testing"
)

// recipes returns what make would run.
func recipes(t *testing.T, environment []string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath("make"); err != nil {
		t.Skip("make is not installed")
	}
	cmd := exec.CommandContext(t.Context(), "make", append([]string{"--dry-run", "-C", repository}, args...)...)
	cmd.Env = append(append(cmd.Environ(), "MAKEFLAGS="), environment...)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return string(output)
}

func TestOnlyTheCommandLineSetsMakesCommonNames(t *testing.T) {
	t.Parallel()
	settings := []string{"NAME=my-name", "ARGS=my-args", "BASE=my-base", "COUNT=my-count", "RUN=my-run"}
	targets := []string{"study", "bench", "plots", "profile", "strength", "regress"}
	if got := recipes(t, settings, targets...); strings.Contains(got, "my-") {
		t.Errorf("the environment got in:\n%s", got)
	}
	got := recipes(t, nil, append(targets, settings...)...)
	for _, setting := range settings {
		if _, value, _ := strings.Cut(setting, "="); !strings.Contains(got, value) {
			t.Errorf("%s had no effect", setting)
		}
	}
}

func TestArgsTakeThePlaceOfATargetsOwnFlags(t *testing.T) {
	t.Parallel()
	got := recipes(t, nil, "profile", "full", "ARGS=--depth 10 --limit=2h")
	if strings.Contains(got, "--depth 12") || strings.Contains(got, "--limit 1h") || !strings.Contains(got, "--memory 50%") {
		t.Error(got)
	}
}

func TestMakeNamesAWindowsBinaryExe(t *testing.T) {
	t.Parallel()
	if got := recipes(t, nil, "build", "GOOS=windows"); !strings.Contains(got, "-o bin/plybench.exe ") {
		t.Error(got)
	}
}
