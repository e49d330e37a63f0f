package human

import (
	"testing"
	"time"

	"gotest.tools/v3/assert"
)

func TestFormats(t *testing.T) {
	for _, c := range []struct {
		format func(float64) string
		want   map[float64]string
	}{
		{Seconds, map[float64]string{
			0: "0 s", 4.2e-9: "4.2 ns", 999.4e-9: "999 ns", 999.6e-9: "1 µs", 0.012345: "12.3 ms", 0.9996: "1 s", 119: "119 s",
			120: "2 min", 3599: "1 h", 5400: "1.5 h", 3 * 86400: "3 days", 3 * 365.25 * 86400: "3 years",
		}},
		{func(s float64) string { return SecondsAgainst(s, 30) }, map[float64]string{29.99: "30 s", 30: "30 s", 30.04: "just over 30 s", 30.1: "30.1 s"}},
		{Figure, map[float64]string{0: "0", 1.2345: "1.23", -0.5: "-0.5", 12345: "12,300", 999_499: "999,000", 0.00025: "0.00025"}},
		{Figure, map[float64]string{999_600: "1 million", -815e6: "-815 million", 3.9e11: "390 billion", 1.234e12: "1.23 trillion", 2e18: "2 × 10^18", 2.5e-9: "2.5 × 10^-9"}},
		{Count, map[float64]string{1234567: "1,234,567", 2.345678: "2.35", 2e15: "2 quadrillion"}},
		{Bytes, map[float64]string{-1: "0 B", 1536: "1.5 KiB", 64 << 20: "64 MiB", 1e30: "4.0 EiB"}},
		{Percent, map[float64]string{0: "0%", 0.00123: "0.12%", 0.0994: "9.9%", 0.0996: "10%", 1.234: "123%"}},
		{Signed, map[float64]string{-0.4: "0", 12.6: "+13", -7: "-7"}},
	} {
		for x, want := range c.want {
			assert.Equal(t, c.format(x), want, x)
		}
	}
}

func TestParseDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{"30": 30 * time.Second, "0.5": 500 * time.Millisecond, "20ms": 20 * time.Millisecond, "1h30m": 90 * time.Minute} {
		got, err := ParseDuration(text)
		assert.NilError(t, err)
		assert.Equal(t, got, want)
	}
	for _, text := range []string{"", "0", "-1s", "NaN", "Inf", "soon", "100000h"} {
		_, err := ParseDuration(text)
		assert.ErrorContains(t, err, "must be a time above zero", text)
	}
}

func TestParseBytes(t *testing.T) {
	for text, want := range map[string]int64{"512": 512, "64MiB": 64 << 20, "2GB": 2e9, "1.5 kib": 1536} {
		got, err := ParseBytes(text)
		assert.NilError(t, err)
		assert.Equal(t, got, want)
	}
	for _, text := range []string{"", "0", "-1MiB", "lots", "9EiB"} {
		_, err := ParseBytes(text)
		assert.ErrorContains(t, err, "must be a size above zero", text)
	}
}
