package scene

import (
	"bufio"
	"compress/gzip"
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/terrella/terrella/internal/texels"
)

// These tests hold the maps to Natural Earth's coasts at 1:50m. The maps were not made from those.

// coasts returns lines of longitude and latitude. marks/data/pack.go describes the file.
func coasts(t *testing.T) (lines [][]mgl64.Vec2) {
	file, err := os.Open("../marks/data/coast.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	packed := bufio.NewReader(unzipped)
	next := func() float64 { n, _ := binary.ReadVarint(packed); return float64(n) }
	var pen mgl64.Vec2
	for count := next(); count > 0; count = next() {
		line := make([]mgl64.Vec2, int(count))
		for i := range line {
			pen = pen.Add(mgl64.Vec2{next(), next()})
			line[i] = pen.Mul(0.01)
		}
		lines = append(lines, line)
	}
	return lines
}

// enclosed lists the texels of a map of that size which an odd number of lines parts from the north pole.
func enclosed(size image.Point, lines ...[]mgl64.Vec2) (texels []image.Point) {
	crossings := map[int][]bool{}
	for _, line := range lines {
		for i, end := range line[1:] {
			inTexels := func(p mgl64.Vec2) (x, y float64) {
				return (p[0]+180)/360*float64(size.X) - 0.5, (90-p[1])/180*float64(size.Y) - 0.5
			}
			x0, y0 := inTexels(line[i])
			x1, y1 := inTexels(end)
			for x := int(math.Ceil(min(x0, x1))); float64(x) < max(x0, x1); x++ {
				if crossings[x] == nil {
					crossings[x] = make([]bool, size.Y+1)
				}
				below := int(math.Ceil(y0 + (y1-y0)*(float64(x)-x0)/(x1-x0)))
				crossings[x][below] = !crossings[x][below]
			}
		}
	}
	for x, column := range crossings {
		inside := false
		for y, crosses := range column[:size.Y] {
			if inside = inside != crosses; inside {
				texels = append(texels, image.Pt(x, y))
			}
		}
	}
	return texels
}

// isLandColoured goes by blue over green, which is 1.7 at sea and at most 1 on land. A pink stain counts as sea.
func isLandColoured(c color.Color) bool {
	_, green, blue, _ := c.RGBA()
	return 100*blue < 135*green
}

func brightness(c color.Color) float64 {
	return float64(color.Gray16Model.Convert(c).(color.Gray16).Y) / 0xffff
}

func TestEveryIslandAbove2000SquareKilometresIsLandColoured(t *testing.T) {
	day, islands := Earth(Sphere).Map.Picture(), 0
	size := day.Bounds().Size()
	for _, line := range coasts(t) {
		if line[0] != line[len(line)-1] || len(line) > 1500 { // a continent
			continue
		}
		var area, landColoured float64
		for _, p := range enclosed(size, line) {
			texel := math.Pow(40030.0/float64(size.X), 2) * math.Sin(math.Pi*(float64(p.Y)+0.5)/float64(size.Y))
			if area += texel; isLandColoured(day.At(p.X, p.Y)) {
				landColoured += texel
			}
		}
		near := func(lon, lat, degrees float64) bool { return line[0].Sub(mgl64.Vec2{lon, lat}).Len() < degrees }
		least := 0.7                 // the texels on a coast are partly sea
		if near(-73.7, -45.1, 0.1) { // the Chonos, whose channels are closed at this scale
			least = 0.5
		}
		if isCaspian := near(51, 42, 10); area > 2000 && !isCaspian {
			if islands++; landColoured < least*area {
				t.Errorf("the island of %.0f km² at %.2f, %.2f is only %.0f%% land-coloured", area, line[0][1], line[0][0], 100*landColoured/area)
			}
		}
	}
	if islands < 190 {
		t.Errorf("only %d islands were found", islands)
	}
}

func TestEarthsMapsAgreeWithTheCoasts(t *testing.T) {
	earth, lines := Earth(Sphere), coasts(t)
	for _, c := range []struct {
		name           string
		m              *Map
		showsLand      func(color.Color) bool
		atSea, missing float64 // the most that it may have, as shares of the land that it shows and of all land
	}{
		{"day", earth.Map, isLandColoured, 0.02, 0.01},
		{"water", earth.Water, func(c color.Color) bool { return brightness(c) < 0.5 }, 0.01, 0.02},
		{"height", earth.Height, func(c color.Color) bool { return brightness(c) > 50.0/8192 }, 0.02, 0.12},
		{"night", earth.Night, func(c color.Color) bool { return brightness(c) > 0.25 }, 0.12, 1},
	} {
		picture := c.m.Picture()
		size := picture.Bounds().Size()
		isLand := make([]bool, size.X*size.Y)
		for _, p := range enclosed(size, lines...) {
			isLand[p.Y*size.X+p.X] = true
		}
		var land, shown float64
		var matches [3][3]float64
		for y := size.Y / 7; y < size.Y*5/6; y++ { // between the ices
			for x := 1; x < size.X-1; x++ {
				if isLand[y*size.X+x] {
					land++
				}
				if !c.showsLand(picture.At(x, y)) {
					continue
				}
				shown++
				for i := range 9 {
					if isLand[(y+i/3-1)*size.X+x+i%3-1] {
						matches[i/3][i%3]++
					}
				}
			}
		}
		atSea, missing := 1-matches[1][1]/shown, 1-matches[1][1]/land
		t.Logf("%s: %.1f%% of its land is at sea, and it lacks %.1f%%", c.name, 100*atSea, 100*missing)
		if !(atSea <= c.atSea && missing <= c.missing) {
			t.Errorf("%s may have %g%% at sea, and lack %g%%", c.name, 100*c.atSea, 100*c.missing)
		}
		for i := range 9 {
			if matches[i/3][i%3] > matches[1][1] {
				t.Errorf("%s fits better when moved by %d, %d texels", c.name, i%3-1, i/3-1)
			}
		}
	}
}

func TestEveryLevelOfEarthsMapsHasTheSameMean(t *testing.T) {
	earth := Earth(Sphere)
	for name, m := range map[string]*Map{"day": earth.Map, "water": earth.Water, "night": earth.Night, "clouds": earth.Clouds, "height": earth.Height} {
		kind := texels.Mask
		if name == "day" || name == "night" {
			kind = texels.Colour
		}
		texture := (*texels.Source)(m).Texture(texels.Recipe{Kind: kind})
		var finest float64
		for i, level := range texture.Levels[:4] {
			// From 0° to 45° east and from 45° to 22.5° north, which has land, sea and cities.
			part := image.Rect(level.Width/2, level.Height/4, level.Width*5/8, level.Height*3/8)
			e := texture.Excerpt(i, true, mgl64.Vec2{})
			e.Want(0, part)
			if err := new(texels.Reading).Fill([]*texels.Excerpt{e}); err != nil {
				t.Fatal(err)
			}
			all := make([]uint32, part.Dx()*part.Dy())
			for j := range all {
				all[j], _ = e.Texel(0, part.Min.X+j%part.Dx(), part.Min.Y+j/part.Dx())
			}
			if mean := texture.RowMean(all)[0]; i == 0 { // red, since brighter lamps are whiter
				finest = mean
			} else if !(math.Abs(mean-finest) < 0.02*finest) {
				t.Errorf("level %d of %s has the mean %v, and level 0 has %v", i, name, mean, finest)
			}
		}
	}
}
