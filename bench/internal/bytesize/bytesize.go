// Package bytesize writes sizes of memory as the names of benchmarks have them.
package bytesize

import "strconv"

// Exact writes bytes in the largest unit that divides it, such as "4KiB" or "1000B".
func Exact(bytes int64) string {
	units := []string{"B", "KiB", "MiB", "GiB"}
	for len(units) > 1 && bytes%1024 == 0 {
		bytes, units = bytes/1024, units[1:]
	}
	return strconv.FormatInt(bytes, 10) + units[0]
}
