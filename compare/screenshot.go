package compare

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/terrella/terrella/scene"
)

// Cause is the likely reason why another engine's picture fails.
type Cause string

// The classic mistakes.
const (
	MapUpsideDown      Cause = "map-upside-down"
	PictureUpsideDown  Cause = "picture-upside-down"
	MapMirrored        Cause = "map-mirrored"
	LongitudeOffset    Cause = "longitude-offset"
	HalfPixelShift     Cause = "half-pixel-shift"
	GammaSpaceLighting Cause = "gamma-space-lighting"
	MissingSRGB        Cause = "missing-srgb"
	PowerCurve         Cause = "gamma-2.2"
	BumpInverted       Cause = "bump-inverted"
	PremultipliedAlpha Cause = "premultiplied-alpha"
)

// The causes that are no mistake of the engine's, and the lack of one.
const (
	Filtering  Cause = "filtering"
	Outline    Cause = "outline"
	Background Cause = "background"
	Unknown    Cause = "unknown"
)

func (c Cause) isOfCurve() bool {
	return c == GammaSpaceLighting || c == MissingSRGB || c == PowerCurve
}

// Diagnosis names the cause that explains a picture.
type Diagnosis struct {
	Cause  Cause  `json:"likely_cause,omitempty"`
	Advice string `json:"explanation,omitempty"`
	// Longitude is how many degrees further east the picture faces than the scene does.
	Longitude float64 `json:"longitude_offset,omitempty"`
	// WouldPass is the least whole tolerance that passes, where the cause is Filtering or Outline.
	WouldPass int `json:"passing_tolerance,omitempty"`
}

// Screenshot checks a picture of a scene from any engine, which may shade the pixels that overhang the outline at
// any depth up to half a pixel inside it. If the picture fails, the result has a Diagnosis.
func Screenshot(picture image.Image, s *scene.Scene, tolerance Tolerance) (Result, error) {
	want, err := wholeReference(s)
	if err != nil {
		return Result{}, err
	}
	if size := picture.Bounds().Size(); size != want.Rect.Max {
		return Result{}, fmt.Errorf("the picture is %dx%d and the scene's frame %dx%d; give the scene the picture's size",
			size.X, size.Y, want.Rect.Dx(), want.Rect.Dy())
	}
	result, err := judgeScreenshot(EightBit(picture), want, s, tolerance)
	if err != nil || result.Pass {
		return result, err
	}
	if result.Regions, err = result.byRegion(s); err != nil {
		return result, err
	}
	result.Diagnosis, err = diagnose(&result, s)
	return result, err
}

func judgeScreenshot(got, want *image.NRGBA, s *scene.Scene, tolerance Tolerance) (Result, error) {
	outline, err := atOtherDepths(got, want, s, tolerance)
	if err != nil {
		return Result{}, err
	}
	return withReference(got, want, outline, s, tolerance)
}

// diagnose draws the scene with each mistake in turn, and sees what share of the error the best one leaves. Where
// the rest is only filtering, which may well be the larger part, a smaller gain is enough to name it.
func diagnose(r *Result, s *scene.Scene) (Diagnosis, error) {
	body, err := newGeography(s)
	if err != nil {
		return Diagnosis{}, err
	}
	if found, ok := otherBackground(r.Got, s, body); ok {
		return Diagnosis{Cause: Background, Advice: fmt.Sprintf(
			"The picture's background is not the scene's; check it again with --background %s.", backgroundFlag(found))}, nil
	}
	e := gather(r, body)
	best := e.closest(mistakes(s, e)...)
	left := best.misfit / e.closest(honestGuesses(s)...).misfit
	asItIs, restIsHarmless := e.excuse(guess{scene: *s}), e.excuse(best.guess) != Unknown
	mayBeFilter := asItIs != Unknown && best.Cause != BumpInverted // a filter flattens slopes, but reverses none
	switch {
	case left < 0.1, restIsHarmless && (left < 0.7 || left < 0.9 && !mayBeFilter):
		return best.Diagnosis, nil
	case best.Longitude != 0: // an angle that was fitted always gains something
	case left < 0.2, left < 0.5 && !best.Cause.isOfCurve(): // a curve half fits any dark picture
		best.Advice += " Something else differs as well."
		return best.Diagnosis, nil
	}
	return noMistake(asItIs, r), nil
}

func noMistake(cause Cause, r *Result) Diagnosis {
	var worst float64 // a plain tolerance excuses no error of position, so this may not be the result's
	for at := range pixels(r.Got.Rect) {
		worst = max(worst, levelsAt(r.Got, at).distance(r.wanted(at)))
	}
	d := Diagnosis{Cause: cause, WouldPass: int(math.Ceil(worst))}
	switch cause {
	case Filtering:
		d.Advice = fmt.Sprintf("The map is in the right place and the right light, but is filtered in another way; --tolerance %d would pass.", d.WouldPass)
	case Outline:
		d.Advice = fmt.Sprintf("Only the outline differs: it is hard, or smoothed or blended in another way; --tolerance %d would pass.", d.WouldPass)
	default:
		remedy := "check that the scene has its view, light and maps"
		if d.WouldPass <= maxError {
			remedy = fmt.Sprintf("errors so small are often rounding, and --tolerance %d would pass", d.WouldPass)
		}
		return Diagnosis{Cause: Unknown, Advice: "None of the classic mistakes explains this picture; " + remedy + "."}
	}
	return d
}

// otherBackground returns the colour of most pixels outside the shape, if that is not the scene's background.
func otherBackground(picture *image.NRGBA, s *scene.Scene, body *geography) (found color.NRGBA, ok bool) {
	counts, outside := map[color.NRGBA]int{}, 0
	for _, at := range spread(pixels(picture.Rect), body.isOutside) {
		c := picture.NRGBAAt(at.X, at.Y)
		if counts[c]++; counts[c] > counts[found] {
			found = c
		}
		outside++
	}
	return found, 2*counts[found] > outside && premultiplied(found).distance(premultiplied(s.Background)) > usualError
}

func backgroundFlag(c color.NRGBA) string {
	if c.A == 0 {
		return "transparent"
	}
	return fmt.Sprintf("'#%02x%02x%02x'", c.R, c.G, c.B)
}
