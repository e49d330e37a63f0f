package bench_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// extensions lists the instructions of the kernels, by the field of cpu.X86 that says they can be
// run. Those under "" are on every amd64 processor. One that is not listed fails the test.
var extensions = map[string]*regexp.Regexp{
	"": oneOf(`TEXT DATA GLOBL RET J[A-Z]{2} CMOV[LQ][A-Z]{2} (ADD|AND|CMP|DEC|INC|LEA|MOV|NEG|NOT|OR|SHL|SHR|SUB|TEST|XOR)[LQ]
		IMUL3L MOV[BW]L[SZ]X PREFETCHT0`),
	"HasPOPCNT": oneOf(`POPCNT[LQ]`),
	"HasLZCNT":  oneOf(`LZCNT[LQ]`),
	"HasBMI1":   oneOf(`(ANDN|BLSI|BLSMSK|BLSR|TZCNT)[LQ]`),
	"HasBMI2":   oneOf(`(BZHI|RORX|SARX|SHLX)[LQ]`),
	"HasAVX2": oneOf(`V(BROADCAST|EXTRACT)I128 VMOV(D|Q|DQA|DQU|MSKPS) VZEROUPPER VP(ADD|BROADCAST|CMPEQ|CMPGT)[BWDQ] VP(AND|ANDN|OR|XOR|TEST)
		VP(SLL|SRL)V?[DQ] VPSRAD VPSHUF[BD] VPUNPCK[HL](BW|QDQ) VPMIN[SU]D VPMASKMOV[DQ] VPBLEND(D|VB)
		VPABSB VPERMD VPEXTRB VPMADDUBSW VPMOVMSKB VPSADBW VPSIGNB`),
}

func oneOf(patterns string) *regexp.Regexp {
	return regexp.MustCompile("^(" + strings.Join(strings.Fields(patterns), "|") + ")$")
}

var (
	// instruction matches the first word of a statement, unless it is a macro's name.
	instruction = regexp.MustCompile(`(?m)(?:^|;)[ \t]*([A-Z][A-Z0-9_]*)(?:[ \t;]|\r?$)`)
	macro       = regexp.MustCompile(`#define (\w+)`)
	comment     = regexp.MustCompile(`//.*`)
	// wideRegister matches those that only AVX-512 has, which share their instructions' names with AVX2.
	wideRegister = regexp.MustCompile(`\b(Z\d+|K[0-7]|[XY](1[6-9]|[23]\d))\b`)
	guard        = regexp.MustCompile(`(?m)^var vectors = .*`)
)

// A processor that lacks LZCNT or TZCNT runs another instruction in its place, and gives no error.
func TestEveryInstructionIsTestedFor(t *testing.T) {
	files, _ := filepath.Glob("../core/*/*.s")
	if len(files) == 0 {
		t.Fatal("found no assembly")
	}
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		code := comment.ReplaceAllString(string(source), "")
		kernels, _ := os.ReadFile(filepath.Join(filepath.Dir(file), "kernels_amd64.go")) // a package without one tests for nothing
		tested := strings.Fields(string(guard.Find(kernels)))
		passed := map[string]bool{}
		for _, m := range macro.FindAllStringSubmatch(code, -1) {
			passed[m[1]] = true
		}
		for _, m := range instruction.FindAllStringSubmatch(code, -1) {
			for field, has := range extensions {
				passed[m[1]] = passed[m[1]] || has.MatchString(m[1]) && (field == "" || slices.Contains(tested, "cpu.X86."+field))
			}
			if !passed[m[1]] {
				t.Errorf("%s uses %s, which its package does not test the processor for", file, m[1])
				passed[m[1]] = true
			}
		}
		if register := wideRegister.FindString(code); register != "" {
			t.Errorf("%s uses %s, which needs AVX-512", file, register)
		}
	}
}
