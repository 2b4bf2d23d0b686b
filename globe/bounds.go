package globe

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"reflect"

	"github.com/terrella/terrella/internal/keys"
	"github.com/terrella/terrella/internal/typed"
	"github.com/terrella/terrella/scene"
)

// Bounds is W,S,E,N.
type Bounds scene.Extent

// UnmarshalText reads it as a flag or a scene file has it.
func (b *Bounds) UnmarshalText(text []byte) error {
	const overhang = 5 // degrees; a grid's last row of cells may be centred on the pole
	var edges [4]float64
	err := typed.Split(edges[:], string(text), ",", typed.Number)
	*b = Bounds{West: edges[0], South: edges[1], East: edges[2], North: edges[3]}
	switch {
	case err != nil:
		return err
	case max(math.Abs(b.West), math.Abs(b.East)) > 540 || math.Abs(b.East-b.West) > 360+2*overhang:
		return fmt.Errorf("%s are not degrees within one turn; a projected picture must say where it lies, or be reprojected, as gdalwarp -t_srs EPSG:4326 does", text)
	case b.South >= b.North || b.South < -90-overhang || b.North > 90+overhang || b.West == b.East:
		return fmt.Errorf("%s is not west, south, east and north in that order, such as -10,35,30,60", text)
	}
	return nil
}

func (b Bounds) String() string {
	return keys.Text(reflect.ValueOf([...]float64{b.West, b.South, b.East, b.North}))
}

// bounded is the picture that the description's Bounds are of: the map, or the heights where the map is built in.
func (d *Description) bounded() use {
	if d.Map.isFile() {
		return use{string(d.Map), asMap}
	}
	return use{string(d.Height), asHeights}
}

// askForBounds ends a tile server's refusal with the key that gives it bounds.
func (d *Description) askForBounds(u use, err error) error {
	switch {
	case u == d.bounded():
		return refuse("%w, with --bounds", err)
	case u.role == asHeights:
		return refuse("%w, with --bounds; that places the map too, so give a map that lies elsewhere as --overlay", err)
	case u.path == string(d.Overlay):
		return refuse("%w, with --overlay-bounds", err)
	}
	return fmt.Errorf("%w, as its layer's `bounds`", err)
}

// place gives the files that are read whole their bounds, and adds their maps to the rest. The bounded picture's also go to a
// layer that has its proportions and no place of its own.
func (f *Film) place(all map[use]*scene.Map, whole []use) {
	d, reels := &f.description, map[use]*reel{}
	for _, u := range whole {
		if reels[u] = f.footage[u.path]; u.role < asFirstOverlay {
			continue
		}
		if own := d.overlays()[u.role-asFirstOverlay].Bounds; cmp.Or(own, d.Bounds) != nil {
			reels[u] = new(*reels[u]) // since the same file may lie elsewhere in another role
			reels[u].place(own)
			f.footage[fmt.Sprint("\x00", u.role)] = reels[u] // which is no file's name
		}
	}
	if under := d.bounded(); d.Bounds != nil {
		size := all[under].Size()
		if r := reels[under]; r != nil {
			size = r.first.Size()
			r.place(d.Bounds)
		}
		isAlike := func(own image.Point) bool {
			return math.Abs(float64(own.X)*float64(size.Y)/(float64(own.Y)*float64(size.X))-1) < 0.01
		}
		for _, file := range []File{d.Height, d.Normal, d.Night, d.Clouds.file(), d.Water.file()} {
			if r := f.footage[string(file)]; r != nil {
				if _, isPlaced := r.loaded.(scene.Placed); !isPlaced && isAlike(r.first.Size()) {
					r.place(d.Bounds)
				}
			}
		}
		if heights := (use{string(d.Height), asHeights}); f.windowed[heights] != nil && !f.windowed[heights].IsPlaced() && isAlike(all[heights].Size()) {
			all[heights] = scene.NewWindowedMap(moved{f.windowed[heights], scene.Extent(*d.Bounds)})
		}
	}
	for u, r := range reels {
		all[u] = r.first
	}
}

// moved is a map that has been given another place.
type moved struct {
	scene.Windowed
	extent scene.Extent
}

func (m moved) Grid() scene.Grid {
	grid := m.Windowed.Grid()
	grid.Extent = m.extent
	return grid
}

func (r *reel) place(b *Bounds) {
	if b != nil {
		r.bounds, r.first = b, b.lay(r.loaded)
	}
}

// lay makes a map that lies within the bounds, or for nil, where the picture says.
func (b *Bounds) lay(img image.Image) *scene.Map {
	if b != nil {
		img = scene.Placed{Image: img, Extent: scene.Extent(*b)}
	}
	return scene.NewMap(img)
}
