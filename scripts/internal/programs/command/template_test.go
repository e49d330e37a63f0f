package command

import (
	"slices"
	"testing"
)

func TestABackslashSeparatesFoldersOnWindows(t *testing.T) {
	for text, want := range map[string][]string{
		`C:\Python312\python.exe .\new\agent.py {depth}`: {`C:\Python312\python.exe`, `.\new\agent.py`, `{depth}`},
		`"C:\Program Files\a.exe" 'D:\my games\' out\`:   {`C:\Program Files\a.exe`, `D:\my games\`, `out\`},
		`"\\server\c$\$x\a.exe" \\server\b\{depth}.txt`:  {`\\server\c$\$x\a.exe`, `\\server\b\{depth}.txt`},
		`py -c "print(\"it's\n\")"`:                      {`py`, `-c`, `print("it's\n")`},
	} {
		if got, err := split(text, '\\'); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q and %v", text, got, err)
		}
	}
}

func TestABackslashEscapesElsewhere(t *testing.T) {
	if got, err := split(`my\ agent a\\b`, '/'); err != nil || !slices.Equal(got, []string{`my agent`, `a\b`}) {
		t.Errorf("got %q and %v", got, err)
	}
}
