package source

import (
	"os"
	"slices"
	"testing"
)

func TestTheDigestFollowsTheProgramAndNothingElse(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(name, text string) {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for name, text := range map[string]string{"agent.py": "import rules", "rules.py": "from board import *", "board.py": "", "homework.py": "", "log.txt": ""} {
		write(name, text)
	}
	command := []string{"python3", "-u", "agent.py", "{depth}", "--log", "log.txt"}
	if files := Of(command); files.Name() != "agent.py" || !slices.Equal(files, Files{"agent.py", "rules.py", "board.py"}) {
		t.Fatal(files)
	}
	for name, counts := range map[string]bool{"homework.py": false, "log.txt": false, "board.py": true} {
		before := Of(command).Digest()
		write(name, "changed")
		if changed := Of(command).Digest() != before; changed != counts {
			t.Errorf("an edit of %s changes the digest: %t", name, changed)
		}
	}
}
