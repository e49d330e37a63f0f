package bench_test

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"gotest.tools/v3/golden"

	"github.com/plybench/plybench/bench/catalog"
)

const signatureFile = "../testdata/signature.txt"

var signatureGrid = []row{
	on("konane", "8x8,10x10", "tree,minimax,alphabeta,pvs,mtdf", 7).with("mobility,material,movable,tuned").table(1 << 20),
	on("konane", "8x8", "pvs,mtdf", 13).table(1 << 20),
	on("fanorona", "9x5", "tree,minimax,alphabeta,pvs,mtdf", 5).with("material,center,tuned").table(1 << 20),
	on("fanorona", "5x3,9x5", "pvs,mtdf", 9).table(1 << 20),
	on("fanorona", "9x5", "minimax,alphabeta,pvs,mtdf", 9).inSteps().table(1 << 20),
	on("konane", "7x5,18x18,20x19", "minimax,alphabeta,pvs,mtdf", 6).table(1 << 20),
	on("fanorona", "5x5,9x7", "alphabeta,pvs,mtdf", 6).table(1 << 20),
	on("connect4", "7x6", "alphabeta,pvs,mtdf", 9).table(1 << 20),
}

// TestSignature fails on any change to what a search visits, wanted or not.
func TestSignature(t *testing.T) {
	var got []string
	eachSeries(t, signatureGrid, func(subject catalog.Subject, _ catalog.State, depths []int) {
		r, err := subject.Search(t.Context(), depths[0])
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, fmt.Sprintf("%s/depth=%d value %d nodes %d expanded %d peak %d", subject.Series(), depths[0], r.Value, r.Nodes, r.Expanded, r.PeakNodes))
	})
	if golden.FlagUpdate() {
		if err := os.WriteFile(signatureFile, []byte(strings.Join(got, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	text, err := os.ReadFile(signatureFile)
	if err != nil {
		t.Fatal(err)
	}
	want := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(text), "\r", "")), "\n")
	for _, line := range got {
		if !slices.Contains(want, line) {
			t.Errorf("not in the signature: %s", line)
		}
	}
	if t.Failed() || len(got) != len(want) {
		t.Error("the signature differs; if that is meant, run make signature and commit the result")
	}
}

// The portable twins of the assembly must visit the same nodes. The processor is asked only as
// a program starts, so this takes a process of its own.
func TestSignatureWithoutAVX2(t *testing.T) {
	again := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestSignature$", "-test.v")
	again.Env = append(os.Environ(), "GODEBUG=cpu.avx2=off")
	if out, err := again.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS: TestSignature") {
		t.Errorf("%v\n%s", err, out)
	}
}
