package resultfile

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"
)

// ending follows how each run of "go test" in a file comes to its end.
type ending struct {
	// indent is how many fields, such as a CI service's timestamp, come before a line's own text.
	indent int
	headed bool // a header of "go test" has been seen
	open   bool // there are results that no PASS or ok has followed
	sign   crashSign
}

// crashSign is a line such as "panic: ...". It may be how the run died, or only the log of a
// run that goes on to pass, so it is weighed when the run ends.
type crashSign struct {
	where, text string
	startsLine  bool
	outlived    bool // more results came after it
}

// longestWord is that of the words looked for here. Passing over longer ones keeps a long log quick.
const longestWord = len("##[error]Process")

var elapsed = regexp.MustCompile(`^([\d.]+s|\(cached\))$`)

// status reads the lines with which "go test" says how a run went, and reports whether this
// is one. It also takes note of a sign of a crash, whose line may have more in it.
func (p *parser) status(text []byte) bool {
	for i, field := range p.fields {
		if len(field) > longestWord {
			continue
		}
		first, rest := i == 0 || i == p.indent, p.fields[i+1:]
		switch word := string(field); {
		case word == "PASS" && first && len(rest) == 0, word == "ok" && len(rest) >= 2 && elapsed.Match(rest[1]):
			p.giveUpWaiting()
			p.open, p.sign = false, crashSign{}
			return true
		case word == "FAIL" && len(rest) >= 2 && (rest[1][0] == '[' || elapsed.Match(rest[1])),
			// "go test" can still print PASS after this, if it is not the first of the -count that fails.
			word == "FAIL:" && len(rest) > 0 && nameIn(rest[0]) != nil:
			p.failed(excerpt(text))
			return true
		case (p.sign.where == "" || p.sign.outlived) && isCrashSign(p.fields, i, first):
			p.sign = crashSign{where: p.Where(), text: excerpt(text), startsLine: first || word == "***"}
		}
	}
	return false
}

// isCrashSign reports whether field i starts what Go, a shell, make or a CI service prints when a program dies.
func isCrashSign(fields [][]byte, i int, first bool) bool {
	last := i == len(fields)-1
	before := func(word string) bool { return !last && string(fields[i+1]) == word }
	after := func(suffix string) bool { return i > 0 && bytes.HasSuffix(fields[i-1], []byte(suffix)) }
	switch string(fields[i]) {
	case "panic:", "signal:", "SIGSEGV:", "SIGQUIT:", "SIGABRT:", "SIGILL:", "SIGBUS:", "##[error]Process", "##[error]The":
		return !last
	case "FAIL", "^C":
		return first && last
	case "FAIL:":
		return after("---")
	case "fatal":
		return before("error:")
	case "exit":
		return first && before("status")
	case "Segmentation":
		return before("fault") || before("fault:")
	case "Killed", "Terminated", "Aborted": // a script's shell puts the process's id first
		return first && (last || before("(core")) || i > 0 && isCount(fields[i-1])
	case "Killed:", "Terminated:", "^Csignal:":
		return first
	case "killed", "terminated":
		return after("zsh:")
	case "***":
		return before("Test") || after(":") && strings.Contains(string(fields[i-1]), "make")
	}
	return false
}

// failed records that the run has certainly failed. A sign before it says more of the cause.
func (p *parser) failed(text string) {
	p.giveUpWaiting()
	if p.sign.where == "" || p.sign.outlived {
		p.sign = crashSign{where: p.Where(), text: text}
	}
	p.crashedAtSign()
}

func (p *parser) crashedAtSign() {
	p.set.Warn(p.sign.where, "the run failed here, so results may be missing: %s", p.sign.text)
	p.set.Crash = cmp.Or(p.set.Crash, p.sign.where)
	p.open, p.sign = false, crashSign{}
}

// sawResult is called for each result that is kept.
func (p *parser) sawResult() {
	p.open = p.Run == nil // plybench's own runs end with notes, and not with PASS
	p.sign.outlived = true
}

// endRun is called where the file ends or another run starts.
func (p *parser) endRun() {
	switch seen := p.sign.where != ""; {
	case seen && !p.sign.outlived && (p.open || p.sign.startsLine):
		p.crashedAtSign()
	case seen:
		p.unfinished(p.sign.where)
	case p.open && p.headed:
		p.unfinished(p.Where())
	}
	p.open, p.sign = false, crashSign{}
}

func (p *parser) unfinished(where string) { p.set.Unfinished = cmp.Or(p.set.Unfinished, where) }

// finish is called after the last line.
func (p *parser) finish() {
	if p.waiting.expected {
		p.unfinished(p.Where())
	}
	p.giveUpWaiting()
	p.endRun()
}
