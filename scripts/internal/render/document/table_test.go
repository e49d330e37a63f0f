package document

import (
	"testing"

	"gotest.tools/v3/assert"
)

func TestColumnsLineUpByTheirWidthOnScreen(t *testing.T) {
	table := NewTable("name", ">time", "")
	table.Add("日本", "5 µs", "<- best")
	table.Add("longer", "12.5 ms", "")
	assert.Equal(t, table.String(), ""+
		"name       time\n"+
		"日本       5 µs  <- best\n"+
		"longer  12.5 ms\n")
}

func TestCellsStayTextInMarkdown(t *testing.T) {
	table := NewTable("name", ">time")
	table.Add("a|b *c* <i> & [d](e) @f", "~1 s")
	assert.Equal(t, table.Markdown(), `| name                                  |  time |
| ------------------------------------- | -----:|
| a\|b \*c\* &lt;i\> &amp; \[d\](e) \@f | \~1 s |
`)
}
