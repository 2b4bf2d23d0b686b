package globe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"strings"

	"github.com/terrella/terrella/colormap"
	"github.com/terrella/terrella/internal/address"
	"github.com/terrella/terrella/internal/folder"
	"github.com/terrella/terrella/picture"
	"github.com/terrella/terrella/scene"
	"github.com/terrella/terrella/scene/body"
)

func (d *Description) reader() picture.Reader {
	return picture.Reader{Files: d.Files, Client: d.Client, Cache: d.Cache, Progress: d.Progress}
}

// uses lists the pictures that the scene is made from.
func (d *Description) uses() (all []use) {
	d.build(func(u use) *scene.Map {
		all = append(all, u)
		return standIn(u)
	})
	return all
}

// openWindowed opens the files that are not read whole. A relief or a sprite has no longitudes, and shows a file as it is stored.
func (f *Film) openWindowed(ctx context.Context, grids data) error {
	d := &f.description
	f.windowed = map[use]*picture.Map{}
	for _, u := range d.uses() {
		var options picture.MapOptions
		if u == d.bounded() || address.IsTemplate(u.path) { // a server cannot say what it covers, and bounds do not move tiles
			options.Bounds = (*scene.Extent)(d.Bounds)
		}
		switch {
		case u.role == asHeights:
			options.Encoding = valueOr(d.HeightEncoding, 0)
		case u.role >= asFirstOverlay:
			options.Overlay, options.Bounds = true, (*scene.Extent)(d.overlays()[u.role-asFirstOverlay].Bounds)
		}
		if u.role == asOther || grids.maps[u] != nil || !d.traits().Wraps && options.Encoding == 0 {
			continue
		}
		if m, err := d.reader().OpenMap(ctx, u.path, options); err == nil {
			f.windowed[u] = m
		} else if errors.Is(err, picture.ErrNeedsBounds) {
			return d.askForBounds(u, err)
		} else if !errors.Is(err, picture.ErrWhole) {
			return err
		}
	}
	return nil
}

// readMaps returns the map of each use.
func (f *Film) readMaps(ctx context.Context) (all map[use]*scene.Map, grids data, err error) {
	d := &f.description
	grids = data{maps: map[use]*scene.Map{}, scales: map[use]colormap.Scale{}}
	d.settleMarks()
	if err = f.openSeries(ctx, &grids); err == nil {
		d.settleMarks() // for a style that a field has brought
		d.styleLines()
		err = f.openWindowed(ctx, grids)
	}
	if err == nil {
		grids, err = f.colour(ctx, grids)
	}
	if err != nil {
		return nil, grids, err
	}
	all = maps.Clone(grids.maps)
	var whole []use
	var paths []string
	for _, u := range d.uses() {
		if all[u] == nil && f.windowed[u] != nil {
			all[u] = scene.NewWindowedMap(f.windowed[u])
		} else if all[u] == nil {
			whole, paths = append(whole, u), append(paths, u.path)
		}
	}
	if f.footage, err = openAll(d.reader(), paths); err == nil {
		f.place(all, whole)
		err = f.clipPictures(all, grids)
	}
	return all, grids, err
}

// openMaps reads the maps, and builds the first frame's scene.
func (f *Film) openMaps(ctx context.Context) (data, error) {
	d := &f.description
	all, grids, err := f.readMaps(ctx)
	if err != nil {
		return grids, d.withWords(err)
	}
	s := d.build(func(u use) *scene.Map { return all[u] })
	f.still = *s
	if field, ok := errors.AsType[*scene.FieldError](s.Validate()); ok && field.Field == "Map" {
		return grids, fmt.Errorf("%s: %s", d.Map, field.Problem)
	}
	return grids, cmp.Or(validate(s), f.footage.checkMemory(s))
}

// withWords names the words that a missing file may have been meant for.
func (d *Description) withWords(err error) error {
	isMissing := func(path string) bool {
		_, missing := folder.Stat(d.Files, path)
		return missing != nil && errors.Is(err, fs.ErrNotExist)
	}
	if d.Map.isFile() && isMissing(string(d.Map)) {
		return fmt.Errorf("%w; the built-in maps are %s and %s", err, body.Names(), plain)
	}
	if name := string(d.Background); d.Background.isFile() && isMissing(name) && !strings.ContainsAny(name, `./\`) {
		return refuse("--background: %w; nor is it a picture's file", new(Colour).UnmarshalText([]byte(name)))
	}
	return err
}
