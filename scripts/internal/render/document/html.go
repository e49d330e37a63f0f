package document

import (
	"bytes"
	_ "embed"
	"html/template"

	"github.com/plybench/plybench/scripts/internal/render/chart"
)

//go:embed page.html.tmpl
var pageSource string

var pageFunctions = template.FuncMap{
	"predicted": IsPredicted,
	// A figure escapes its own text, so it can be trusted as HTML.
	"figure": func(f *chart.Figure) (template.HTML, error) {
		svg, err := f.SVG()
		return template.HTML(svg[max(0, bytes.Index(svg, []byte("<svg"))):]), err
	},
}

// HTML returns d as one page, which needs no other file.
func (d *Document) HTML() ([]byte, error) { return Page("", d) }

// Page returns data, which has a Title, as a page in the style of a document. The templates of layout
// replace the page's "body", and add to its "style" and its "policy".
func Page(layout string, data any) ([]byte, error) {
	page, err := template.Must(template.New("page").Funcs(pageFunctions).Parse(pageSource)).Parse(layout)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = page.Execute(&out, data)
	return out.Bytes(), err
}
