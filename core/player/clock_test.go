package player

import (
	"testing"
	"time"
)

func TestAClockLastsAnyGameAndIsMostlyUsed(t *testing.T) {
	const overrun = 200 * time.Microsecond
	for _, c := range []Clock{{Left: time.Second}, {Left: time.Second, Increment: 10 * time.Millisecond}, {Left: time.Second, Increment: time.Minute}, {Left: time.Minute}} {
		start := c
		for move := 1; move <= 200; move++ {
			if c.Left -= c.TimeFor() + overrun; c.Left <= 0 {
				t.Fatalf("%v: the flag fell at move %d", start, move)
			}
			if c.Left += c.Increment; move == 25 && c.Increment < start.Left && c.Left > start.Left/2 {
				t.Errorf("%v: %v is still unused after 25 moves", start, c.Left)
			}
		}
	}
}
