package picture

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/terrella/terrella/internal/address"
	"github.com/terrella/terrella/internal/folder"
	"github.com/terrella/terrella/picture/internal/geo"
	"github.com/terrella/terrella/picture/internal/remote"
	"github.com/terrella/terrella/scene"
)

// A template is a path or a URL with {z}, {x}, and {y} or {-y}.
type template string

// deepestZoom has pixels of 4 cm in tiles of 256.
const deepestZoom = 22

var placeholder = regexp.MustCompile(`\{-?\w{1,12}\}`)

func (t template) fill(z, x, y int) string {
	return strings.NewReplacer("{z}", strconv.Itoa(z), "{x}", strconv.Itoa(x), "{y}", strconv.Itoa(y), "{-y}", strconv.Itoa(1<<z-1-y)).Replace(string(t))
}

func (r Reader) openTemplate(ctx context.Context, s *source, name string, options MapOptions) error {
	t := template(name)
	if stray := placeholder.FindString(t.fill(0, 0, 0)); stray != "" {
		return fmt.Errorf("has %s, and only {z}, {x}, {y} and {-y} are filled in; put a value in its place", stray)
	}
	open := r.openTileFolder
	if s.isRemote = address.IsURL(name); s.isRemote {
		open = r.openTileServer
	}
	tiling, read, err := open(ctx, t, options)
	if err != nil {
		return err
	}
	return s.layTiles(tiling, options, decodingTiles(read))
}

type tileReader = func(ctx context.Context, z, x, y int) ([]byte, error)

// ErrNeedsBounds is OpenMap's answer to a tile server that has nothing at the middle of the world, unless MapOptions has Bounds.
var ErrNeedsBounds = errors.New("the server has no tiles of the whole world; check the address, or give the bounds of the region that it has")

// openTileServer cannot learn the highest zoom. Beyond it every tile is missing, and so shows its parent.
func (r Reader) openTileServer(ctx context.Context, t template, options MapOptions) (Tiling, tileReader, error) {
	client, err := r.network()
	if err != nil {
		return Tiling{}, nil, err
	}
	read := func(ctx context.Context, z, x, y int) ([]byte, error) {
		data, err := client.Tile(ctx, t.fill(z, x, y))
		// Some servers send an empty 200 in place of a 204, and MapLibre and QGIS take it so.
		if errors.Is(err, remote.ErrMissing) || err == nil && len(data) == 0 {
			return nil, nil
		}
		return data, err
	}
	// The lowest zoom is the first with a tile in the middle. A mistyped address has none, and must not pass for an empty map.
	extent, deepest := scene.Extent{}, 3
	if options.Bounds != nil {
		extent, deepest = *options.Bounds, deepestZoom
	}
	all := mercatorPixels(extent, 1<<deepestZoom)
	middle := all.Min.Add(all.Size().Div(2)).Mod(image.Rect(0, 0, 1<<deepestZoom, 1<<deepestZoom))
	for z := range deepest + 1 {
		sample, err := read(ctx, z, middle.X>>(deepestZoom-z), middle.Y>>(deepestZoom-z))
		if err != nil {
			return Tiling{}, nil, err
		} else if sample != nil {
			tiling, err := tilingLike(sample, z)
			tiling.MaxZoom = deepestZoom
			return tiling, read, err
		}
	}
	if options.Bounds != nil {
		return Tiling{}, nil, errors.New("the server has no tile in the middle of the bounds; check those and the address")
	}
	return Tiling{}, nil, ErrNeedsBounds
}

// openTileFolder finds the zooms and the extent by listing folders.
func (r Reader) openTileFolder(ctx context.Context, t template, _ MapOptions) (Tiling, tileReader, error) {
	read := func(_ context.Context, z, x, y int) ([]byte, error) {
		file, err := folder.Open(r.Files, t.fill(z, x, y))
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		defer file.Close()
		return io.ReadAll(io.LimitReader(file, 4*largestTile*largestTile))
	}
	// The lowest zoom gives the extent. Of the others, one tile shows that they are there.
	var tiling Tiling
	for z := range deepestZoom + 1 {
		var tiles []image.Point
		isLowest := tiling.Side == 0
		err := t.list(r.Files, z, func(tile image.Point) bool {
			tiles = append(tiles, tile)
			return isLowest
		})
		if err == nil && isLowest && len(tiles) > 0 {
			var sample []byte
			if sample, err = read(ctx, z, tiles[0].X, tiles[0].Y); err == nil {
				tiling, err = tilingLike(sample, z)
			}
		}
		if err != nil {
			return tiling, nil, err
		} else if len(tiles) == 0 {
			continue
		}
		if tiling.MaxZoom = z; isLowest {
			tiling.Extent = extentOfTiles(z, tiles)
		}
	}
	if tiling.Side == 0 && address.HasScheme(string(t)) { // a mistyped URL, which is explained as any other is
		return tiling, nil, &fs.PathError{Op: "open", Path: string(t), Err: fs.ErrNotExist}
	} else if tiling.Side == 0 {
		return tiling, nil, errors.New("no tile has such a name; check the folder and the extension")
	}
	return tiling, read, nil
}

// extentOfTiles leaves out the widest run of columns that has no tile, which need not be at 180°.
func extentOfTiles(z int, tiles []image.Point) scene.Extent {
	slices.SortFunc(tiles, func(a, b image.Point) int { return a.X - b.X })
	box := image.Rectangle{tiles[0], image.Pt(tiles[len(tiles)-1].X+1, 0)}
	for i, tile := range tiles {
		box.Min.Y, box.Max.Y = min(box.Min.Y, tile.Y), max(box.Max.Y, tile.Y+1)
		if end := tiles[max(i-1, 0)].X + 1 + 1<<z; end-tile.X < box.Dx() {
			box.Min.X, box.Max.X = tile.X, end
		}
	}
	corner := func(p image.Point) (lon, lat float64) {
		metres := func(tile int) float64 { return geo.MercatorEdge * (2*float64(tile)/float64(int(1)<<z) - 1) }
		return geo.WebMercator{}.Locate(metres(p.X), -metres(p.Y))
	}
	var e scene.Extent
	e.West, e.North = corner(box.Min)
	e.East, e.South = corner(box.Max)
	return e
}

// list gives visit the tiles of a zoom, until it returns false.
func (t template) list(files fs.FS, z int, visit func(tile image.Point) bool) error {
	var walk func(name string, tile image.Point) (more bool, err error)
	walk = func(name string, tile image.Point) (bool, error) {
		first := placeholder.FindStringIndex(name)
		if first == nil {
			info, _ := folder.Stat(files, name)
			return info == nil || !tile.In(image.Rect(0, 0, 1<<z, 1<<z)) || visit(tile), nil
		}
		parent := name[:strings.LastIndex(name[:first[0]], "/")+1]
		part, _, _ := strings.Cut(name[len(parent):], "/")
		entries, err := folder.List(files, parent+".")
		if errors.Is(err, fs.ErrNotExist) {
			return true, nil
		}
		pattern := regexp.MustCompile("^" + strings.NewReplacer(`\{x\}`, `(\d+)`, `\{y\}`, `(\d+)`, `\{-y\}`, `(\d+)`).Replace(regexp.QuoteMeta(part)) + "$")
		for _, entry := range entries {
			numbers := pattern.FindStringSubmatch(entry.Name())
			if numbers == nil {
				continue
			}
			for i, which := range placeholder.FindAllString(part, -1) {
				switch n, _ := strconv.Atoi(numbers[i+1]); which {
				case "{x}":
					tile.X = n
				case "{y}":
					tile.Y = n
				default:
					tile.Y = 1<<z - 1 - n
				}
			}
			if more, err := walk(parent+entry.Name()+name[len(parent)+len(part):], tile); !more || err != nil {
				return false, err
			}
		}
		return true, err
	}
	_, err := walk(strings.ReplaceAll(filepath.ToSlash(string(t)), "{z}", strconv.Itoa(z)), image.Point{})
	return err
}
