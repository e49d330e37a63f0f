package summary

import (
	"testing"

	"gotest.tools/v3/assert"
)

func TestTheRowsOfASetAddUp(t *testing.T) {
	var searches SearchRows
	assert.Equal(t, searches.Heading()+searches.Add(1, 4, "-3", 1500, 1, "d5")+searches.Add(3, 4, "0", 500, 3, "")+searches.Total(), `
 line  depth   value            nodes       time  move
    1      4      -3            1,500        1 s  d5
    3      4       0              500        3 s  none
  all                           2,000        4 s  500 nodes a second
`[1:])
	var solutions SolveRows
	assert.Equal(t, solutions.Heading()+solutions.Add(2, "?", 600, 2, "", "not known")+solutions.Total(), `
 line   value            nodes       time  move      result
    2       ?              600        2 s  none      not known
  all                      600        2 s            300 nodes a second
`[1:])
}
