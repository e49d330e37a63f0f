package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/sys/files"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// addFontFlag adds --font, which reads each file as it is named.
func addFontFlag(cmd *cobra.Command) *chart.Fonts {
	fonts := new(chart.Fonts)
	cmd.Flags().Func("font", "a TrueType or OpenType `FILE` for scripts other than Latin, Greek and Cyrillic; give it once for each", func(path string) error { return addFont(fonts, path) })
	return fonts
}

// warnOfMissingGlyphs is for when all has been drawn.
func warnOfMissingGlyphs(cmd *cobra.Command, fonts *chart.Fonts) {
	const mostShown = 8
	if missing := fonts.Missing(); len(missing) > 0 {
		warn(cmd, fmt.Sprintf("no font has a glyph for %s, such as %s, so a PDF or PNG shows boxes there; name a font that has them with --font FILE",
			human.Plural(len(missing), "character"), strings.Join(strings.Split(string(missing[:min(len(missing), mostShown)]), ""), " ")))
	}
}

func addFont(fonts *chart.Fonts, path string) error {
	const largest = 256 << 20 // twice a collection of all the fonts for Chinese, Japanese and Korean
	file, _, err := files.Open(path, os.Stdin, largest)
	if err != nil {
		return err
	}
	data, err := io.ReadAll(io.LimitReader(file, largest))
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	if err := fonts.Add(data); err != nil {
		return fmt.Errorf("it is not a TrueType or OpenType font: %w", err)
	}
	return nil
}
