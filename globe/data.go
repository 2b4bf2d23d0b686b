package globe

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terrella/terrella/colormap"
	"github.com/terrella/terrella/internal/keys"
	"github.com/terrella/terrella/picture"
	"github.com/terrella/terrella/scene"
)

func (d *Description) checkData() error {
	switch adjusts, overlays := d.inForce(among("overlay-bounds", "overlay-opacity")), d.overlays(); {
	case len(overlays) > scene.MaxOverlays:
		return fmt.Errorf("there are %d overlays, and the limit is %d; drop some, or merge their files", len(overlays), scene.MaxOverlays)
	case adjusts != nil && !d.Overlay.isFile():
		return refuse("%s describes an overlay; add --overlay FILE, or drop it", adjusts[0])
	case d.Bounds != nil && !d.Map.isFile() && !d.Height.isFile():
		return refuse("--bounds places a map or a height map of your own; name its file, or use --overlay-bounds for an overlay")
	case d.marksTakeColours():
		return checkRange(new(d.ownLayer("", nil)), true, "")
	case d.Colormap != nil && !d.Map.isFile() && (overlays == nil || overlays[0].Colormap != nil):
		return refuse("--colormap colours a file of numbers; give one as the map or with --overlay, or a column with --colour-by")
	}
	if picks := d.inForce(among("classes", "variable", "step")); picks != nil && !d.Map.isFile() && !d.Overlay.isFile() {
		return refuse("%s is for a file of numbers; give one as the map or with --overlay", picks[0])
	}
	return checkRange(new(d.ownLayer("", nil)), d.mayHaveField(), "")
}

// isPlainPicture reports whether a file's name shows that it has no field, which would bring a colour map and a legend.
func isPlainPicture(file File) bool {
	extension := strings.ToLower(filepath.Ext(string(file)))
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".webp", ".gif", ".pgm", ".pmtiles"}, extension) && !numbering.MatchString(string(file))
}

func (d *Description) mayHaveField() bool {
	return d.Overlay.isFile() && !isPlainPicture(d.Overlay) || d.Map.isFile() && !isPlainPicture(File(d.Map))
}

// checkRange takes the options of a layer, or of the description, whose path is empty.
func checkRange(l *Layer, mayBringColours bool, of keys.Path) error {
	if l.Range == nil {
		return nil
	} else if l.Colormap == nil && l.Classes == nil && l.Scale == nil && !mayBringColours {
		return fmt.Errorf("%s is that of a colour map; add one, such as %s viridis", named(of.Then("range")), named(of.Then("colormap")))
	} else if _, err := l.recipe().Fit(colormap.Spread{}); err != nil {
		return fmt.Errorf("%s %w", named(of.Then("range")), err)
	}
	return nil
}

// coloursOverlay reports whether an overlay is numbers under a colour map.
func (d *Description) coloursOverlay() bool {
	return d.Colormap != nil && d.overlays() != nil && !d.marksTakeColours() || slices.ContainsFunc(d.overlays(), func(l Layer) bool { return l.Colormap != nil })
}

// mayShowData is all that can be told before the files are read.
func (d *Description) mayShowData() bool {
	return d.Map.isFile() || d.overlays() != nil || d.coloursCountries()
}

func (d *Description) coloursCountries() bool {
	return slices.ContainsFunc(slices.Concat(d.markLayers(), d.Layers), func(l Layer) bool { return l.Countries != "" })
}

// Under a colour map the light is nearly even, so that a colour can be read against its legend.
const evenAmbient = 0.55

// clearForData takes away a body's own layers where they would hide or tint the colours of data.
func (d *Description) clearForData(s *scene.Scene) {
	if (d.Colormap == nil || d.marksTakeColours()) && !d.coloursOverlay() && d.style() == Photo {
		return
	}
	s.Clouds, s.Night, s.Water, s.Atmosphere = nil, nil, nil, 0
	if d.Bump == nil && !isSet(d.Shadows) {
		s.Height = nil
	}
	switch has := d.traits(); {
	case has.Round:
		s.Light, s.Ambient = scene.ViewLight{}, evenAmbient
	case has.Globe:
		s.Ambient = evenAmbient
		d.preferUnlit(s)
	}
}

// data is the map and the overlays that are grids of numbers, under their colour maps.
type data struct {
	maps      map[use]*scene.Map
	scales    map[use]colormap.Scale
	described use // the one that the description's own Colormap went to
}

// numbers are those of one file, read whole or by window.
type numbers struct {
	use
	bounds   *Bounds
	whole    *picture.Grid
	windowed *picture.Map
	err      error // from reading them
}

func (f *Film) numbersOf(ctx context.Context, u use, bounds *Bounds) numbers {
	n := numbers{use: u, bounds: bounds, windowed: f.windowed[u]}
	if n.windowed != nil {
		n.err = n.windowed.CheckNumbers(ctx)
	} else {
		n.whole, n.err = f.description.reader().LoadGrid(u.path)
	}
	return n
}

func (n numbers) isPicture() bool { return errors.Is(n.err, picture.ErrColoured) }

func (n numbers) hasColourTable() bool {
	return n.whole != nil && n.whole.HasColours || n.windowed != nil && n.windowed.HasColours()
}

// colour applies each overlay's own colour map to it. The description's goes to the lowest overlay if that has none, or if
// that has colours of its own, to the map.
func (f *Film) colour(ctx context.Context, all data) (data, error) {
	d := &f.description
	for i, l := range d.overlays() {
		if l.Colormap == nil || all.maps[overlayUse(i, l)] != nil {
			continue
		}
		if err := f.add(ctx, all, f.numbersOf(ctx, overlayUse(i, l), l.Bounds), l); err != nil {
			return all, err
		}
	}
	if d.Colormap == nil || all.described != (use{}) {
		return all, nil
	}
	var chosen numbers
	lowest := d.overlay()
	mayBeOverlay := lowest.isOverlay() && lowest.Colormap == nil
	if mayBeOverlay {
		chosen = f.numbersOf(ctx, overlayUse(0, lowest), lowest.Bounds)
	}
	// The numbers of an overlay that has a colour table are taken only if the map has none.
	if !mayBeOverlay || d.Map.isFile() && (chosen.isPicture() || chosen.hasColourTable()) {
		if under := f.numbersOf(ctx, use{string(d.Map), asMap}, d.Bounds); !chosen.hasColourTable() || !under.isPicture() {
			chosen = under
		}
	}
	all.described = chosen.use
	own := d.ownLayer("", nil)
	if chosen.role == asFirstOverlay {
		own.Clip = lowest.Clip
	}
	return all, f.add(ctx, all, chosen, own)
}

// add colours numbers by a layer's options.
func (f *Film) add(ctx context.Context, all data, n numbers, l Layer) (err error) {
	var spread colormap.Spread
	switch {
	case n.isPicture():
		return refuse("%w; drop --colormap, or pick a band with gdal_translate -b 1 in out.tif", n.err)
	case n.err != nil:
		return n.err
	case n.whole != nil:
		spread.AddAll(n.whole.Values)
	case l.Range == nil: // which may take a pass over the whole file
		low, high, failure := n.windowed.Range(ctx)
		if failure != nil {
			return failure
		}
		spread = colormap.Between(low, high)
	}
	scale, err := l.recipe().Fit(spread)
	if err != nil {
		return fmt.Errorf("%s: %w", n.path, err)
	}
	switch l.Bounds, all.scales[n.use] = n.bounds, scale; {
	case n.whole == nil:
		all.maps[n.use] = l.Clip.keep(n.windowed.Coloured(scale.At))
	case (l.Clip != nil || scale.Limits != nil) && (n.whole.Unplaced == nil || n.bounds != nil) && f.description.traits().Wraps:
		all.maps[n.use] = l.Clip.keep(l.pictureOf(f.description.lookOf(&l, scale, n.whole, false), n.whole))
	default:
		all.maps[n.use] = n.bounds.lay(scale.Colour(n.whole))
	}
	return nil
}
