package timing

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
)

//go:embed report.html
var pageText string

// chart is one workload at one size. All charts share a logarithmic axis of frames a second.
type chart struct {
	Title string
	Bars  []bar
}

type bar struct {
	Cell
	Length  float64 // per cent of the axis
	Rate    string
	Columns []string
}

type tick struct {
	At    float64 // per cent of the axis
	Label string
}

// WriteHTML writes the report as one page that needs no other file.
func (r *Report) WriteHTML(w io.Writer) error {
	low, high := 0.0, 1.0 // powers of ten
	for _, cell := range r.Cells {
		if cell.Times != nil {
			power := math.Log10(cell.Times.FPS)
			low, high = min(low, math.Floor(power-0.1)), max(high, math.Ceil(power))
		}
	}
	place := func(power float64) float64 { return math.Round(1000*(power-low)/(high-low)) / 10 }

	page := struct {
		*Report
		Headings []string
		Ticks    []tick
		Charts   []chart
	}{Report: r, Headings: headings}
	for power := low; power <= high; power++ {
		page.Ticks = append(page.Ticks, tick{place(power), fmt.Sprint(math.Pow(10, power))})
	}
	for _, cells := range groups(r.Cells, title) {
		c := chart{Title: title(cells[0])}
		for _, cell := range cells {
			b := bar{Cell: cell, Columns: cell.columns(), Rate: "wrong picture"}
			if cell.Times != nil {
				b.Length, b.Rate = place(math.Log10(cell.Times.FPS)), significant(cell.Times.FPS)
			}
			c.Bars = append(c.Bars, b)
		}
		page.Charts = append(page.Charts, c)
	}
	return template.Must(template.New("").Parse(pageText)).Execute(w, page)
}
