package main

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// A tile with a palette is read many times as fast as a JPEG. These settings make it some 3 dB truer to its source than one
// of quality 85, in twice the bytes. Errors are squared distances in sRGB levels.
const (
	bitPrice  = 35   // the error that is worth a bit
	busy      = 20   // the difference from its neighbours at which a texel starts to hide errors
	calmGain  = 9    // how much more an error counts where nothing hides it
	diffusion = 0.65 // the share of an error that is passed on; all of it would be grainy
	common    = 2000 // texels of one colour, which is then kept as it is

	mostColours = 256
)

// shade is a texel, or all those of one colour.
type shade struct {
	colour        mgl64.Vec3
	weight, count float64 // the weight is that of an error in one texel
}

// entry is a colour of a palette, and the bits that each use of it takes.
type entry struct {
	colour mgl64.Vec3
	bits   float64
}

// withPalette spreads each texel's error as Floyd and Steinberg (1976) do, or deserts and snow would show bands.
func withPalette(tile *image.NRGBA) *image.Paletted {
	texels, width := shadesOf(tile), tile.Rect.Dx()
	entries, indexed := paletteFor(distinct(texels)), image.NewPaletted(tile.Rect, nil)
	for _, e := range entries {
		indexed.Palette = append(indexed.Palette, color.RGBA{uint8(e.colour[0]), uint8(e.colour[1]), uint8(e.colour[2]), 255})
	}
	for i, texel := range texels {
		best := cheapest(entries, texel, 0) // to save bits here would leave specks
		indexed.Pix[i] = uint8(best)
		for step, sixteenths := range [...]float64{7, 3, 5, 1} {
			way := [...]image.Point{{1, 0}, {-1, 1}, {0, 1}, {1, 1}}[step]
			if x, next := i%width+way.X, i+way.Y*width+way.X; x >= 0 && x < width && next < len(texels) {
				texels[next].colour = texels[next].colour.Add(texel.colour.Sub(entries[best].colour).Mul(diffusion * sixteenths / 16))
			}
		}
	}
	return indexed
}

func shadesOf(tile *image.NRGBA) (texels []shade) {
	bounds := tile.Rect
	at := func(x, y int) mgl64.Vec3 {
		c := tile.NRGBAAt(min(max(x, bounds.Min.X), bounds.Max.X-1), min(max(y, bounds.Min.Y), bounds.Max.Y-1))
		return mgl64.Vec3{float64(c.R), float64(c.G), float64(c.B)}
	}
	for i := range bounds.Dx() * bounds.Dy() {
		x, y, difference := bounds.Min.X+i%bounds.Dx(), bounds.Min.Y+i/bounds.Dx(), 0.0
		for near := range 9 {
			difference += at(x+near%3-1, y+near/3-1).Sub(at(x, y)).LenSqr() / 8
		}
		texels = append(texels, shade{at(x, y), 1 + calmGain/(1+difference/busy), 1})
	}
	return texels
}

func distinct(texels []shade) (shades []shade) {
	places := map[mgl64.Vec3]int{}
	for _, texel := range texels {
		if _, ok := places[texel.colour]; !ok {
			places[texel.colour], shades = len(shades), append(shades, shade{colour: texel.colour})
		}
		s := &shades[places[texel.colour]]
		s.count++
		s.weight += (texel.weight - s.weight) / s.count
	}
	return shades
}

// paletteFor is the k-means of Chou, Lookabaugh and Gray, "Entropy-constrained vector quantization" (1989). Colours that are not
// worth their bits die out.
func paletteFor(shades []shade) []entry {
	const rounds = 8
	entries := seeds(shades)
	for range rounds {
		sums, texels := make([]shade, len(entries)), 0.0
		for _, s := range shades {
			sum, weight := &sums[cheapest(entries, s, bitPrice)], s.weight*s.count
			*sum, texels = shade{sum.colour.Add(s.colour.Mul(weight)), sum.weight + weight, sum.count + s.count}, texels+s.count
		}
		entries = nil
		for _, sum := range sums {
			if mean := sum.colour.Mul(1 / sum.weight); sum.count > 0 {
				entries = append(entries, entry{mgl64.Vec3{math.Round(mean[0]), math.Round(mean[1]), math.Round(mean[2])}, math.Log2(texels / sum.count)})
			}
		}
	}
	for _, s := range shades { // or the open sea would change its colour from tile to tile
		if s.count >= common && len(entries) < mostColours && !slices.ContainsFunc(entries, func(e entry) bool { return e.colour == s.colour }) {
			entries = append(entries, entry{colour: s.colour})
		}
	}
	return entries
}

// seeds takes the worst served colour, again and again. A rare one, such as an island's, counts for more than its area.
func seeds(shades []shade) (entries []entry) {
	need := slices.Repeat([]float64{math.Inf(1)}, len(shades))
	for len(entries) < min(len(shades), mostColours) {
		seed := shades[slices.Index(need, slices.Max(need))].colour
		entries = append(entries, entry{colour: seed})
		for i, s := range shades {
			need[i] = min(need[i], s.weight*math.Sqrt(s.count)*s.colour.Sub(seed).LenSqr())
		}
	}
	return entries
}

func cheapest(entries []entry, s shade, price float64) (best int) {
	least := math.Inf(1)
	for i := range entries {
		e := &entries[i]
		red, green, blue := s.colour[0]-e.colour[0], s.colour[1]-e.colour[1], s.colour[2]-e.colour[2]
		if cost := s.weight*(red*red+green*green+blue*blue) + price*e.bits; cost < least {
			best, least = i, cost
		}
	}
	return best
}
