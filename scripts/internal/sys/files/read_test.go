package files

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
	"gotest.tools/v3/assert"
)

func utf16(t *testing.T, order unicode.Endianness, text string) string {
	t.Helper()
	encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	assert.NilError(t, err)
	return encoded
}

func TestTextReadsTheSameHoweverItWasSaved(t *testing.T) {
	for name, saved := range map[string]string{
		"LF": "5 µs\n\nend\n", "CRLF": "5 µs\r\n\r\nend\r\n", "CR": "5 µs\r\rend\r", "no last ending": "5 µs\n\nend",
		"files with marks, joined": "\uFEFF5 µs\n\n\uFEFFend\n",
		"colour":                   "\x1b[1;32m5 µs\x1b[0m\n\nend\n",
		"UTF-16, little end first": utf16(t, unicode.LittleEndian, "5 µs\r\n\r\nend\r\n"),
		"UTF-16, big end first":    utf16(t, unicode.BigEndian, "5 µs\n\nend\n"),
	} {
		t.Run(name, func(t *testing.T) {
			lines, source, err := ReadLines(Stdin, iotest.OneByteReader(strings.NewReader(saved)), 100)
			assert.NilError(t, err)
			assert.DeepEqual(t, lines, []string{"5 µs", "", "end"})
			assert.Equal(t, source, "<stdin>")
		})
	}
}

func TestLinesAreNumberedAndALongOrUnfinishedOneIsMarked(t *testing.T) {
	type seen struct {
		Number, Length      int
		TooLong, Unfinished bool
	}
	var got []seen
	for line, err := range Lines(strings.NewReader(strings.Repeat("x", MaxLine) + "\n" + strings.Repeat("x", 3*MaxLine) + "\nend")) {
		assert.NilError(t, err)
		got = append(got, seen{line.Number, len(line.Text), line.TooLong, line.Unfinished})
	}
	assert.DeepEqual(t, got, []seen{{1, MaxLine, false, false}, {2, 0, true, false}, {3, 3, false, true}})
}

func TestALineIsYieldedBeforeMoreIsRead(t *testing.T) {
	var got []string
	for line, err := range Lines(io.MultiReader(strings.NewReader("a\n"), iotest.ErrReader(errors.New("broken")))) {
		if err != nil {
			line.Text = []byte(err.Error())
		}
		got = append(got, string(line.Text))
	}
	assert.DeepEqual(t, got, []string{"a", "broken"})
}

func TestRefusalsNameTheFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "f")
	assert.NilError(t, os.WriteFile(path, []byte("123456789\n"), 0o666))
	for _, c := range []struct {
		path, stdin string
		limit       int64
		want        string
	}{
		{dir, "", 10, dir + " is a folder"},
		{path + "x", "", 10, path + "x"},
		{path, "", 9, path + " is larger than the limit of 9 B"},
		{Stdin, "123456789\n", 9, "<stdin> is larger than the limit of 9 B"},
		{Stdin, "a\n" + strings.Repeat("x", MaxLine+1), 1 << 20, "<stdin>:2: the line is longer"},
	} {
		_, _, err := ReadLines(c.path, strings.NewReader(c.stdin), c.limit)
		assert.ErrorContains(t, err, c.want)
	}
	_, _, err := ReadLines(path, nil, 10)
	assert.NilError(t, err, "a file of just the limit")
}
