package study

import (
	"path/filepath"

	"github.com/plybench/plybench/scripts/internal/sys/outfile"
)

// SaveSamples writes the samples of a base and of the working tree into dir, ready for compare.
func SaveSamples(dir string, texts [2]string) error {
	for i, name := range []string{"old.txt", "new.txt"} {
		if err := outfile.Write(filepath.Join(dir, name), []byte(texts[i])); err != nil {
			return err
		}
	}
	return nil
}
