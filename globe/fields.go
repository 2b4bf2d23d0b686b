package globe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/terrella/terrella/colormap"
	"github.com/terrella/terrella/internal/field"
	"github.com/terrella/terrella/internal/gdal"
	"github.com/terrella/terrella/internal/texels"
	"github.com/terrella/terrella/marks"
	"github.com/terrella/terrella/picture"
	"github.com/terrella/terrella/scene"
)

// ownLayer has the description's keys for numbers, as the options of a file.
func (d *Description) ownLayer(file File, bounds *Bounds) Layer {
	return Layer{Overlay: file, Bounds: bounds, Colormap: d.Colormap, Range: d.Range, Classes: d.Classes, Legend: d.Legend, Variable: d.Variable, Step: d.Step}
}

// openSeries opens the files that have fields or steps. The film's description gets what they bring unasked: colours, a legend,
// a date and a plain ground.
func (f *Film) openSeries(ctx context.Context, all *data) error {
	d := &f.description
	if d.Overlay.isFile() && newSeries(d.reader(), Layer{Overlay: d.Overlay}) != nil {
		d.Layers = slices.Insert(d.Layers, 0, d.TakeOverlay())
	}
	overlays, hasField := 0, false
	if d.Overlay.isFile() {
		overlays++
	}
	for i := range d.Layers {
		if l := &d.Layers[i]; l.isOverlay() {
			u := overlayUse(overlays, *l)
			if err := f.addSeries(ctx, u, l, all); err != nil {
				return err
			}
			overlays, hasField = overlays+1, hasField || all.maps[u] != nil && l.Colormap != nil
		}
	}
	if d.Height.isFile() && hasFields(d.reader(), string(d.Height)) {
		u, l := use{string(d.Height), asHeights}, Layer{Overlay: d.Height, Step: "1"}
		if u == d.bounded() {
			l.Bounds = d.Bounds
		}
		if err := f.addSeries(ctx, u, &l, all); err != nil {
			return err
		}
	}
	own, u := d.ownLayer(File(d.Map), d.Bounds), use{string(d.Map), asMap}
	if !d.Map.isFile() {
		own.Overlay = ""
	}
	if err := f.addSeries(ctx, u, &own, all); err != nil {
		return err
	}
	if d.Colormap, d.Legend = own.Colormap, own.Legend; all.maps[u] != nil {
		all.described = u
	}
	if hasField && d.leavesStyleToData() {
		d.Style = new(Dark)
	}
	return f.addDate()
}

// addSeries does nothing but check the layer's options if the file is no series.
func (f *Film) addSeries(ctx context.Context, u use, l *Layer, all *data) (err error) {
	d, s := &f.description, newSeries(f.description.reader(), *l)
	viridis, _ := colormap.Named("viridis")
	if s == nil {
		switch name := cmp.Or(l.Overlay, d.overlay().Overlay); {
		case l.Variable != "" || l.Step != "" || l.Where != nil:
			return refuse("%s: has no fields or steps for --variable, --step or `where` to pick among", name)
		case l.Classes != nil || l.Scale != nil:
			l.Colormap = cmp.Or(l.Colormap, &viridis)
		case l.Colormap == nil && (l.Range != nil || l.hasLegend()):
			return refuse("%s: --range and --legend are those of a colour map; add one, such as --colormap viridis", name)
		}
		return nil
	}
	f.series = append(f.series, s)
	if err := s.list(ctx, d.isStill); err != nil {
		return err
	}
	if d.isStill && l.Step == "" && len(s.steps) > 1 {
		f.note(refuse("%s: this is the first of %d steps; pick one with --step, or write a video to play them", l.Overlay, len(s.steps)))
	}
	if s.field != nil {
		for _, axis := range s.field.Assumed {
			f.note(fmt.Errorf("%s: took the first of %v; pick another in a layer, as in '%v'", l.Overlay, axis,
				Layer{Overlay: l.Overlay, Variable: l.Variable, Where: Where{axis.Name: axis.Values[1]}}))
		}
		if d.traits().Globe {
			l.Legend = cmp.Or(l.Legend, new(titleOf(s.field)))
		}
	}
	if s.isNumbers(ctx) {
		if all.scales[u], err = s.scale(ctx); err != nil {
			return err
		}
		// The HDF5 library says nothing when it cannot open the files that a virtual dataset lies in.
		if value, ok := s.onlyValue(ctx); ok {
			f.note(fmt.Errorf("%s: every value is %g; if it only points to other files, as a virtual dataset does, give those", l.Overlay, value))
		}
		g, err := s.grid(ctx, s.from)
		if err != nil {
			return err
		}
		l.Colormap, s.look = cmp.Or(l.Colormap, &viridis), d.lookOf(l, all.scales[u], g, s.count() > 1)
		if d.traits().Globe {
			l.Legend = cmp.Or(l.Legend, new(Title))
		}
	}
	s.first, err = s.at(ctx, 0)
	all.maps[u] = s.first
	return err
}

// onlyValue is the one that every step of an HDF5 field has throughout, if there is one.
func (s *series) onlyValue(ctx context.Context) (value float32, ok bool) {
	if s.field == nil || gdal.FormatOf(s.reader.Files, s.paths[0]) != gdal.HDF5 {
		return 0, false
	}
	for step := s.from; step < s.end; step++ {
		g, err := s.grid(ctx, step)
		if err != nil { // which drawing will report
			return 0, false
		}
		if step == s.from {
			value = g.Values[0]
		}
		if slices.ContainsFunc(g.Values, func(other float32) bool { return other != value }) {
			return 0, false
		}
	}
	return value, true
}

// isNumbers is true of fields, of what has options for numbers, and of TIFFs of one band.
func (s *series) isNumbers(ctx context.Context) bool {
	if s.field != nil || s.Colormap != nil || s.Range != nil || s.Classes != nil || s.Scale != nil || s.hasLegend() {
		return true
	} else if gdal.FormatOf(s.reader.Files, s.paths[0]) != gdal.TIFF {
		return false
	}
	g, err := s.grid(ctx, s.from)
	return !errors.Is(err, picture.ErrColoured) && (err != nil || !g.HasColours)
}

// lookOf works a picture out as finely as any frame shows it, except for a ramp that changes with every frame.
func (d *Description) lookOf(l *Layer, scale colormap.Scale, g *picture.Grid, plays bool) *field.Look {
	const finest, enough = 256, 720 // pixels to a cell; and across a film's ramp, which a filter then enlarges smoothly
	look := field.NewLook(scale)
	look.Finer, look.Nearest, look.Spreads = finest, valueOr(d.Filter, scene.Sharp) == scene.Nearest, l.Clip != nil
	if plays && scale.Limits == nil && !look.Nearest || !d.traits().Wraps {
		look.Finer = min((enough-1)/max(g.Size.X, g.Size.Y)+1, finest)
	}
	return look
}

var perUnit = regexp.MustCompile(`^(\S+) (\pL+)-1$`)

// titleOf is such as "Zonal wind, 500 hPa (m/s)".
func titleOf(s *field.Series) Title {
	words := slices.Concat([]string{cmp.Or(s.Title, s.Name)}, s.Picked)
	if s.Title == "" && s.Name == "band" {
		return Title(s.Units)
	} else if first := []rune(s.Title); len(first) > 0 {
		words[0] = string(unicode.ToUpper(first[0])) + string(first[1:])
	}
	units := perUnit.ReplaceAllString(strings.NewReplacer("**", "", "^", "").Replace(s.Units), "$1/$2")
	switch strings.ToLower(strings.NewReplacer("_", "", " ", "").Replace(units)) {
	case "", "1", "-", "none", "n/a", "unknown", "dimensionless":
		return Title(fmt.Sprintf("%.200s", strings.Join(words, ", ")))
	case "c", "degc", "celsius", "degreec", "degreesc", "degreecelsius", "degreescelsius":
		units = "°C"
	}
	return Title(fmt.Sprintf("%.200s (%.40s)", strings.Join(words, ", "), units))
}

// longest is the series with the most steps to show, and of those the first that has words for them; or nil.
func (f *Film) longest() (longest *series) {
	for _, s := range f.series {
		if longest == nil || s.count() > longest.count() || longest.steps[longest.from].Words == "" && s.count() == longest.count() {
			longest = s
		}
	}
	return longest
}

// stepAt returns the words for the data's time, if it has one.
func (f *Film) stepAt(frame, frames int) marks.Step {
	s := f.longest()
	if s == nil {
		return marks.Step{}
	}
	step := s.steps[s.from+int(math.Round(s.position(frame, frames)))]
	if step.Date == nil {
		return marks.Step{Date: step.Words}
	}
	date, _, _ := strings.Cut(step.Words, ", ")
	return marks.Step{Date: date, Time: step.Date.Clock()}
}

// addDate shows the step's, unless a text does or the legend is turned off.
func (f *Film) addDate() error {
	d, s := &f.description, f.longest()
	dated := d.datedKey()
	if f.stepAt(0, 1) == (marks.Step{}) {
		return d.checkDated(dated)
	}
	if dated == "" && s.look != nil && valueOr(s.Legend, "") != none {
		text := "{date}"
		if strings.HasSuffix(s.steps[s.from].Words, " UTC") {
			text += ", {time} UTC"
		}
		d.Layers = append(d.Layers, Layer{Text: text, Start: s.Start, End: s.End})
	}
	return nil
}

// pace is the length and the rate of the longest input. One that plays has frames between the steps of its numbers, at a rate of 0:
// the format's own.
func (f *Film) pace(plays bool) (frames int, fps float64) {
	const picturesASecond = 10
	frames, fps = f.footage.pace()
	switch s := f.longest(); {
	case s == nil || s.count() <= frames:
		return frames, fps
	case s.look == nil || !plays:
		return s.count(), picturesASecond
	default:
		return s.usualFrames(), 0
	}
}

// playSeries swaps the first steps in a scene for those at a position.
func (f *Film) playSeries(in *scene.Scene, position func(*series) float64) error {
	for _, s := range f.series {
		m, err := s.at(context.Background(), position(s))
		if err != nil {
			return err
		}
		swapMaps(in, s.first, m)
	}
	if f.series != nil && f.description.style() != Photo {
		dropHiddenGround(in)
	}
	return nil
}

// dropHiddenGround makes the lowest overlay the map if none of the map shows through it, which halves a frame's work.
func dropHiddenGround(s *scene.Scene) {
	for lowest := range s.AllOverlays() {
		if source := (*texels.Source)(lowest.Map); lowest.Opacity == 1 && !source.Extent().IsRegional() && source.Opaque() {
			swapMaps(s, lowest.Map, nil)
			s.Map = lowest.Map
		}
		return
	}
}

// loopedFrame is the one that a window shows so long after the start, and how many there are.
func (f *Film) loopedFrame(elapsed time.Duration) (frame, frames int, period time.Duration) {
	frames, fps := f.pace(true)
	period = time.Duration(float64(time.Second) / cmp.Or(fps, f.description.fps()))
	return int(elapsed/period) % frames, frames, period
}
