package resultfile

import (
	"strings"
	"testing"
)

func TestHowARunEnded(t *testing.T) {
	body, ok, _ := strings.Cut(clean, "PASS\n")
	const bare = "BenchmarkX-8 1 5 ns/op\n"
	type outcome struct{ crashed, unfinished bool }
	whole, crashed, unfinished := outcome{}, outcome{crashed: true}, outcome{unfinished: true}
	for text, want := range map[string]outcome{
		clean: whole, body + "PASS\n": whole, body + ok: whole, clean + clean: whole,
		body: unfinished, body + clean: unfinished, clean + body: unfinished,
		body + `# plybench {"run":{}}` + "\n":                   unfinished,
		"goos: linux\n" + `# plybench {"run":{}}` + "\n" + bare: whole,

		body + "helper stopped: signal: terminated\n" + ok:                 whole,
		body + "panic: recovered\n--- FAIL: TestOfAChild (0.1s)\nPASS\n":   whole,
		clean + "fatal error: none, says the next package's log\n" + clean: whole,
		clean + "a later step: signal: terminated\n":                       unfinished,
		body + "Killed 3 stones\n":                                         unfinished,

		body + "panic: oh\n" + clean:                                  crashed,
		body + "--- FAIL: BenchmarkX-8\nPASS\n" + ok:                  crashed,
		body + "exit status 2\nFAIL\texample.com/toy\t1.5s\n" + clean: crashed,
		clean + "FAIL\texample.com/other [build failed]\n":            crashed,
		clean + "Killed\n":                                            crashed,
		body + "./run.sh: line 3:  4242 Killed   go test\n":           crashed,
		body + "make[1]: *** [Makefile:3: bench] Error 137\n":         crashed,
		body + "signal: interrupt\n":                                  crashed,
		body + "*** Test killed with quit: ran too long (11m0s).\n":   crashed,
		body + "##[error]The operation was canceled.\n":               crashed,
	} {
		stamp := "2026-01-02T03:04:05Z "
		for form, saved := range map[string]string{"plain": text, "-json": asEvents(text), "stamped": stamp + strings.ReplaceAll(text, "\n", "\n"+stamp)} {
			set := mustRead(t, saved)
			if got := (outcome{set.Crash != "", set.Unfinished != ""}); got != want || len(set.Warnings) > 0 != want.crashed {
				t.Errorf("%s: %+v and %q, want %+v, for\n%s", form, got, set.Warnings, want, text)
			}
		}
	}
	for text, want := range map[string]outcome{
		bare: whole, bare + "Killed\n": crashed, bare + "BenchmarkY-8 \t": unfinished,
		bare + `{"Action":"fail","Package":"toy"}` + "\n": crashed,
	} {
		if set := mustRead(t, text); (outcome{set.Crash != "", set.Unfinished != ""}) != want {
			t.Errorf("%q: crashed at %q and unfinished at %q, want %+v", text, set.Crash, set.Unfinished, want)
		}
	}
}

func TestALoggedSignalInsideAResultLosesNothing(t *testing.T) {
	set := mustRead(t, strings.Replace(clean, "depth=4-8 \t", "depth=4-8 \thelper: signal: killed\n", 1))
	if describe(set) != describe(mustRead(t, clean)) || len(set.Warnings) > 0 {
		t.Error(describe(set), set.Warnings)
	}
}
