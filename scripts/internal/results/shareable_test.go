package results

import (
	"encoding/json"
	"strings"
	"testing"

	"gotest.tools/v3/assert"
)

func TestANoteHoldsNoPathAndNoLineOfSource(t *testing.T) {
	for said, want := range map[string]string{
		"KeyError: '/home/ann/book', at p.py:7, in `x = `y` | z`; a hint":                     "KeyError: 'book', at p.py:7; a hint",
		"thinking\nTraceback (most recent call last):\nFile \"/a/p.py\", line 3, in f\nx = 1": "thinking\nTraceback (most recent call last):\nFile \"p.py\", line 3, in f\n…",
		"f()\nFile \"/a/p.py\", line 3, in f\nx = 1 / 0\n~~^~~\nZeroDivisionError: by zero":   "…\nFile \"p.py\", line 3, in f\n…\n…\nZeroDivisionError: by zero",
		"exit status 1: a | b | File \"/a/p.py\", line 3 | c | d | NameError: c":              "exit status 1: … | … | File \"p.py\", line 3 | … | … | NameError: c",
		"/a/p.py:9: SyntaxWarning: \"is\" with a literal\nif x is 1:":                         "p.py:9: SyntaxWarning: \"is\" with a literal\n…",
		"/a/p.js:2\nthrow secret\n^\nError: no\nat f (/a/p.js:2:1)":                           "p.js:2\n…\n…\nError: no\nat f (p.js:2:1)",
		"/a/p.sh: line 2: `fi secret'":                                                        "p.sh: line 2",
		"one\ntwo | three":                                                                    "one\ntwo | three",
	} {
		line := Lines(Note{Series: "Search/k=/a/b", Stop: &Stop{Detail: said}, Bout: &Bout{Forfeit: &Forfeit{Stderr: said}}, Entry: &Entry{Error: said}})
		text := []byte(strings.TrimPrefix(line, NoteMark))
		var n Note
		assert.NilError(t, json.Unmarshal(text, &n))
		assert.DeepEqual(t, []string{n.Series, n.Stop.Detail, n.Bout.Forfeit.Stderr, n.Entry.Error}, []string{"Search/k=/a/b", want, want, want})
		assert.Equal(t, string(Shareable(text)), string(text), "it would change again as it is read")
	}
}
