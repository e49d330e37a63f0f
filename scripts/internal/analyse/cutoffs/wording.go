package cutoffs

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// The first release wrote "over 1h0m0s after 3.9e11 nodes".
var (
	tersePeriod = regexp.MustCompile(`(^over|: over|limit of) ((?:[\d.]+(?:h|m|s|ms|µs))+)( after|$)`)
	terseCount  = regexp.MustCompile(`( after| and) ([\d.]+e\d+)( nodes)$`)
)

// inTodaysWords returns s with the figures of its detail as people write them.
func inTodaysWords(s results.Stop) *results.Stop {
	reword := func(terse *regexp.Regexp, write func(string) (string, error)) {
		if found := terse.FindStringSubmatch(s.Detail); found != nil {
			if words, err := write(found[2]); err == nil {
				s.Detail = strings.Replace(s.Detail, found[0], found[1]+" "+words+found[3], 1)
			}
		}
	}
	reword(tersePeriod, func(text string) (string, error) {
		period, err := time.ParseDuration(text)
		return units.Seconds(period.Seconds()), err
	})
	reword(terseCount, func(text string) (string, error) {
		count, err := strconv.ParseFloat(text, 64)
		return units.Figure(count), err
	})
	return &s
}
