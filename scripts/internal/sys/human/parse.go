package human

import (
	"errors"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"
)

// longestDuration leaves room to multiply a duration without overflow.
const longestDuration = 10 * 365 * 24 * time.Hour

// ParseDuration reads a positive time such as "30s". A bare number is seconds.
func ParseDuration(text string) (time.Duration, error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	if err != nil || d <= 0 || d > longestDuration {
		return 0, errors.New("must be a time above zero and under ten years, such as 20ms, 30s or 1h")
	}
	return d, nil
}

// ParseBytes reads a positive size such as "64MiB".
func ParseBytes(text string) (int64, error) {
	n, err := humanize.ParseBytes(text)
	if err != nil || n == 0 || n > 1<<56 {
		return 0, errors.New("must be a size above zero, such as 64MiB or 2GB")
	}
	return int64(n), nil
}
