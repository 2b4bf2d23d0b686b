package picture_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/terrella/terrella/picture"
	"github.com/terrella/terrella/scene"
)

// ownTiles are each of one colour.
type ownTiles struct {
	tiling picture.Tiling
	colour func(z, x, y int) (color.Color, error)
}

func (o ownTiles) Tiling() picture.Tiling { return o.tiling }

func (o ownTiles) Tile(_ context.Context, z, x, y int) (image.Image, error) {
	c, err := o.colour(z, x, y)
	if c == nil {
		return nil, err
	}
	img := image.NewNRGBA(image.Rect(0, 0, o.tiling.Side, o.tiling.Side))
	draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return img, nil
}

func (o ownTiles) open(t *testing.T, options picture.MapOptions) *picture.Map {
	m, err := picture.NewTileMap(o, options)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func pixelAt(g scene.Grid, level int, lon, lat float64) image.Rectangle {
	e, size := g.Extent, g.Bounds(level).Size()
	x, y := math.Mod(lon-e.West+720, 360)/(e.East-e.West), (e.North-lat)/(e.North-e.South)
	return image.Rect(0, 0, 1, 1).Add(image.Pt(int(x*float64(size.X)), int(y*float64(size.Y))))
}

func wantColourAt(t *testing.T, m *picture.Map, level int, lon, lat float64, want color.NRGBA) {
	t.Helper()
	img, err := m.ReadPicture(t.Context(), level, pixelAt(m.Grid(), level, lon, lat))
	if err != nil {
		t.Fatal(err)
	}
	if got := img.At(img.Bounds().Min.X, img.Bounds().Min.Y); got != want {
		t.Errorf("level %d at %g, %g: got %v, want %v", level, lon, lat, got, want)
	}
}

var red, blue, white = color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}, color.NRGBA{255, 255, 255, 255}

func TestAMissingTileShowsItsParentAndAFailureIsAnError(t *testing.T) {
	failure := errors.New("the disk fell over")
	m := ownTiles{picture.Tiling{Side: 16, MaxZoom: 20}, func(z, x, y int) (color.Color, error) {
		return map[[3]int]color.Color{{}: red, {2, 2, 1}: blue}[[3]int{z, x, y}], map[[3]int]error{{3, 1, 5}: failure}[[3]int{z, x, y}]
	}}.open(t, picture.MapOptions{})
	wantColourAt(t, m, 0, 45, 40, blue)
	wantColourAt(t, m, 0, -45, 40, red)
	wantColourAt(t, m, 19, 45, 40, red)
	if _, err := m.ReadPicture(t.Context(), 0, pixelAt(m.Grid(), 0, -110, -55)); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}

// At 0°, 0° a window lies on four tiles of every zoom.
func TestATileIsAskedForOnceHoweverManyZoomsAreMissing(t *testing.T) {
	var asked sync.Map
	m := ownTiles{picture.Tiling{Side: 512, MaxZoom: 21}, func(z, x, y int) (color.Color, error) {
		if _, again := asked.LoadOrStore([3]int{z, x, y}, true); again {
			return nil, errors.New("it is asked for again")
		}
		return map[int]color.Color{0: red}[z], nil
	}}.open(t, picture.MapOptions{})
	for i := range 24 {
		window := pixelAt(m.Grid(), 0, 0, 0).Inset(-128).Add(image.Pt(i%6, i/6).Mul(512))
		img, err := m.ReadPicture(t.Context(), 0, window)
		if err != nil || img.At(img.Bounds().Min.X, img.Bounds().Min.Y) != red {
			t.Fatalf("the window is not red: %v", err)
		}
	}
}

func TestPolesTakeTheMeanOfTheEdge(t *testing.T) {
	m := ownTiles{picture.Tiling{Side: 64, MinZoom: 1, MaxZoom: 3}, func(z, x, y int) (color.Color, error) {
		return [2][2]color.Color{{red, blue}, {white, white}}[y>>(z-1)][x>>(z-1)], nil
	}}.open(t, picture.MapOptions{})
	for level := range 3 {
		wantColourAt(t, m, level, -90, 83, red)
		wantColourAt(t, m, level, -90, 87, color.NRGBA{188, 0, 188, 255})
		wantColourAt(t, m, level, 10, -89, white)
	}
	wantColourAt(t, m, 6, 100, 30, blue) // below the lowest zoom
}

func TestTerrainTilesAreInMetres(t *testing.T) {
	for encoding, everest := range map[picture.HeightEncoding]color.NRGBA{picture.Terrarium: {162, 144, 128, 255}, picture.Mapbox: {2, 224, 69, 255}} {
		tiles := ownTiles{picture.Tiling{Side: 8, MaxZoom: 2}, func(int, int, int) (color.Color, error) { return everest, nil }}
		m := tiles.open(t, picture.MapOptions{Encoding: encoding})
		for level := range 6 {
			heights, err := m.ReadHeights(t.Context(), level, pixelAt(m.Grid(), level, 87, 28))
			if err != nil || math.Abs(float64(heights[0])*picture.EncodedHeightSpan-8848.5) > 0.01 {
				t.Errorf("%v, level %d: got %v, %v", encoding, level, heights, err)
			}
		}
		if _, err := tiles.open(t, picture.MapOptions{}).ReadHeights(t.Context(), 0, image.Rect(9, 9, 10, 10)); !strings.Contains(fmt.Sprint(err), "height encoding") {
			t.Errorf("with no encoding: got %v", err)
		}
	}
}

func TestAFolderOfTilesMayCross180(t *testing.T) {
	folder := t.TempDir()
	inShell(t, folder, "convert -size 32x32 xc:red t4_15-8.png; convert -size 32x32 xc:blue t4_0-8.png; convert -size 1x1 xc:white t5_1-16.png")
	m := openMap(t, picture.Reader{}, folder+"/t{z}_{x}-{y}.png", picture.MapOptions{})
	if e := m.Grid().Extent; math.Abs(e.West-157.5) > 1e-9 || math.Abs(e.East-202.5) > 1e-9 {
		t.Errorf("got %v", e)
	}
	wantColourAt(t, m, 0, 170, -15, red)
	wantColourAt(t, m, 0, -170, -15, blue)
	wantColourAt(t, m, 0, -160, -5, white)
}

func TestTilesFromGDALLieWhereTheirPictureDoes(t *testing.T) {
	folder := withWaves(t, 512, 512)
	const pixel = 2 * math.Pi * 6378137 / (256 << 7) // metres at zoom 7, so that cutting the tiles moves nothing
	inShell(t, folder, fmt.Sprintf("gdal_translate -q -a_srs EPSG:3857 -a_ullr %f %f %f %f waves.png a.tif; gdal2tiles.py -q -w none -z 5-7 a.tif tiles",
		1024*pixel, 5376*pixel, 1536*pixel, 4864*pixel))
	server := httptest.NewServer(http.FileServer(http.Dir(folder)))
	defer server.Close()
	inner := &scene.Extent{West: 11.5, South: 47.5, East: 15.2, North: 49.4}
	local := openMap(t, picture.Reader{}, folder+"/tiles/{z}/{x}/{-y}.png", picture.MapOptions{Bounds: inner})
	served := openMap(t, picture.Reader{Client: server.Client()}, server.URL+"/tiles/{z}/{x}/{-y}.png", picture.MapOptions{Bounds: inner})
	for m, level := range map[*picture.Map]int{local: 0, served: 22 - 7} {
		e, size := m.Grid().Extent, m.Grid().Bounds(level).Size()
		inShell(t, folder, fmt.Sprintf("gdalwarp -q -overwrite -t_srs EPSG:4326 -et 0 -r cubic -te %v %v %v %v -ts %d %d a.tif want.tif", e.West, e.South, e.East, e.North, size.X, size.Y))
		if levels, strays := apart(t, levelOf(t, m, level), mustLoad(t, filepath.Join(folder, "want.tif"))); levels > 3 || strays > 0 {
			t.Errorf("level %d is %d levels apart, with %g astray", level, levels, strays)
		}
	}
}

func TestBoundsLimitMBTilesAndDoNotMoveThem(t *testing.T) {
	folder := withWaves(t, 512, 512)
	const edge, pixel = math.Pi * 6378137, 2 * math.Pi * 6378137 / (256 << 7) // metres
	for name, c := range map[string]struct {
		left, top, side float64
		bounds          scene.Extent
	}{
		"world":      {-edge, edge, 2 * edge, scene.Extent{West: -30, South: -20, East: 60, North: 48}},
		"across 180": {-edge, edge, 2 * edge, scene.Extent{West: 150, South: -40, East: -140, North: 10}},
		"region":     {1100 * pixel, 5300 * pixel, 512 * pixel, scene.Extent{West: 12.5, South: 46.7, East: 17, North: 49.4}}, // which starts within a tile
	} {
		inShell(t, folder, fmt.Sprintf("rm -f a.mbtiles; gdal_translate -q -a_srs EPSG:3857 -a_ullr %f %f %f %f waves.png a.tif; gdal_translate -q a.tif a.mbtiles",
			c.left, c.top, c.left+c.side, c.top-c.side))
		m := openMap(t, picture.Reader{}, folder+"/a.mbtiles", picture.MapOptions{Bounds: &c.bounds})
		e, size := m.Grid().Extent, m.Grid().Size
		if max(math.Abs(e.West-c.bounds.West), math.Abs(math.Remainder(e.East-c.bounds.East, 360)), math.Abs(e.North-c.bounds.North)) > 1 {
			t.Errorf("%s: it covers %v", name, e)
		}
		inShell(t, folder, fmt.Sprintf("gdalwarp -q -overwrite -t_srs EPSG:4326 -et 0 -r cubic -wo XSCALE=1 -wo YSCALE=1 -te %v %v %v %v -ts %d %d a.tif want.tif", e.West, e.South, e.East, e.North, size.X, size.Y))
		if levels, strays := apart(t, levelOf(t, m, 0), mustLoad(t, filepath.Join(folder, "want.tif"))); levels > 3 || strays > 0 {
			t.Errorf("%s: %d levels apart, with %g astray", name, levels, strays)
		}
	}
}

func TestAnEmptyTileIsMissingOnAServerAndBrokenInAFolder(t *testing.T) {
	folder := t.TempDir()
	inShell(t, folder, "convert -size 32x32 xc:red t0_0-0.png; touch t1_1-0.png")
	server := httptest.NewServer(http.FileServer(http.Dir(folder)))
	defer server.Close()
	wantColourAt(t, openMap(t, picture.Reader{Client: server.Client()}, server.URL+"/t{z}_{x}-{y}.png", picture.MapOptions{}), 22-1, 90, 40, red)
	m := openMap(t, picture.Reader{}, folder+"/t{z}_{x}-{y}.png", picture.MapOptions{})
	if _, err := m.ReadPicture(t.Context(), 0, pixelAt(m.Grid(), 0, 90, 40)); !strings.Contains(fmt.Sprint(err), "tile 1/1/0: is empty") {
		t.Errorf("got %v", err)
	}
}

func TestURLsNeedAClientAndKeepTheirKeys(t *testing.T) {
	folder := withWaves(t, 256, 256)
	asked := 0
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch asked++; filepath.Ext(r.URL.Path) {
		case ".png":
			http.ServeFile(w, r, filepath.Join(folder, "waves.png"))
		case ".html":
			fmt.Fprint(w, "<html>", r.URL)
		case ".tif":
			http.Error(w, r.URL.String(), http.StatusForbidden)
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	try := func(r picture.Reader, file string) error {
		name := server.URL + "/SECRET/" + file + "?key=SECRET"
		m, err := r.OpenMap(t.Context(), name, picture.MapOptions{})
		if errors.Is(err, picture.ErrWhole) {
			_, err = r.Load(name)
		} else if err == nil {
			m.Close()
		}
		return err
	}
	for _, file := range []string{"a.png", "{z}/{x}/{y}.png"} {
		if err := try(picture.Reader{}, file); asked > 0 || !strings.Contains(fmt.Sprint(err), "http.Client") {
			t.Errorf("%s with no client: got %v after %d requests", file, err, asked)
		}
	}
	cache := t.TempDir()
	for file, want := range map[string]string{
		"a.png": "<nil>", "{z}/{x}/{y}.png": "<nil>", "a.html": "/.../a.html: is a web page", "{z}/{x}/{y}.html": "is a web page", "a.tif": "403 Forbidden",
		"a.jpg": "no such file", "{z}/{x}/{y}.jpg": "has no tiles", "{s}/{z}/{x}/{y}.png": "has {s}",
	} {
		if got := fmt.Sprint(try(picture.Reader{Client: server.Client(), Cache: cache}, file)); !strings.Contains(got, want) || strings.Contains(got, "SECRET") {
			t.Errorf("%s: got %s, want %s", file, got, want)
		}
	}
	entries, _ := os.ReadDir(cache)
	if found := inShell(t, cache, "ls; cat *"); len(entries) == 0 || strings.Contains(found, "SECRET") {
		t.Errorf("the cache has %d files, or a key", len(entries))
	}
}

func TestAWorldWithNoLowZoomsIsRefused(t *testing.T) {
	_, err := picture.NewTileMap(ownTiles{tiling: picture.Tiling{MinZoom: 14, MaxZoom: 15}}, picture.MapOptions{})
	if !strings.Contains(fmt.Sprint(err), "16384x16384 tiles") {
		t.Errorf("got %v", err)
	}
}
