package document

import (
	"bytes"
	_ "embed"
	"html/template"

	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/flame"
	"github.com/plybench/plybench/scripts/internal/render/table"
)

//go:embed page.html.tmpl
var pageSource string

// Both kinds of picture escape their own text, so they can be trusted as HTML.
var pageFunctions = template.FuncMap{
	"predicted": table.IsPredicted,
	"figure": func(f *chart.Figure) (template.HTML, error) {
		svg, err := f.SVG()
		return template.HTML(svg[max(0, bytes.Index(svg, []byte("<svg"))):]), err
	},
	"flame": func(f *flame.Graph) template.HTML { return template.HTML(f.SVG()) },
}

// HTML returns d as one page, which needs no other file.
func (d *Document) HTML() ([]byte, error) {
	page, err := template.New("report").Funcs(pageFunctions).Parse(pageSource)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = page.Execute(&out, d)
	return out.Bytes(), err
}
