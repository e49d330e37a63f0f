package bench

import "testing"

// RunAt is one sub-benchmark of Run, whose own metrics testing.Benchmark does not return.
func (c *Case[P]) RunAt(b *testing.B, depth int) { c.runAt(b, depth) }
