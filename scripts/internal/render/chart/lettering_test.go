package chart

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
	"gonum.org/v1/plot/vg"
	"gotest.tools/v3/assert"
)

func TestWhichTextNeedsOutlines(t *testing.T) {
	for text, plain := range map[string]bool{"5 µs × Ωж…": true, "张伟": false, "שלום": false, "e\u0301": false, "a\u200cb": false, "😀": false} {
		assert.Equal(t, IsPlain(text), plain, text)
	}
}

func TestAMissingCharacterIsNotedUntilAFontHasIt(t *testing.T) {
	const onlyInGo = "ⅷ₢⁺₁⁸"
	var lacking, having Fonts
	assert.NilError(t, having.Add(goregular.TTF))
	for _, fonts := range []*Fonts{&lacking, &having} {
		fonts.Outline("a 张 می\u200cخ "+onlyInGo, 10)
	}
	assert.Check(t, len(having.Missing()) < len(lacking.Missing()), "%q and %q", having.Missing(), lacking.Missing())
	for _, r := range "张میخ" {
		assert.Check(t, slices.Contains(having.Missing(), r), "%c", r)
	}
	assert.Check(t, !slices.Contains(lacking.Missing(), '\u200c'), "a joiner has no glyph to miss")
	assert.Check(t, having.Add([]byte("no font")) != nil)
}

func TestAMissingCharacterKeepsItsUsualWidth(t *testing.T) {
	var fonts Fonts
	for text, want := range map[string]vg.Length{"张伟": 20, "عمر": 15} {
		_, width := fonts.Outline(text, 10)
		assert.Equal(t, width, want, text)
	}
}

func TestHebrewRunsFromTheRight(t *testing.T) {
	var fonts Fonts
	alone, _ := fonts.Outline("ל", 10)
	pair, _ := fonts.Outline("של", 10)
	assert.DeepEqual(t, pair[:len(alone)], alone)
	latin, _ := fonts.Outline("x", 10)
	mixed, _ := fonts.Outline("x של", 10)
	assert.DeepEqual(t, mixed[:len(latin)], latin)
}

func TestTextWithNoSpacesWraps(t *testing.T) {
	var fonts Fonts
	assert.DeepEqual(t, fonts.Wrap(strings.Repeat("张", 7), 10, 31), []string{"张张张", "张张张", "张"})
}
