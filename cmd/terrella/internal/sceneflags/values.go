package sceneflags

import (
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"image/color"
	"strconv"
	"strings"
	"time"

	"golang.org/x/image/colornames"

	"github.com/terrella/terrella/scene"
)

// Size is WxH.
type Size image.Point

// UnmarshalText reads a flag's value.
func (s *Size) UnmarshalText(text []byte) error {
	var sides [2]int
	if err := Integers(sides[:], strings.ToLower(string(text)), "x"); err != nil {
		return fmt.Errorf("%q is not WxH in whole pixels, such as 1920x1080", text)
	}
	if min(sides[0], sides[1]) < 1 || max(sides[0], sides[1]) > scene.MaxSide {
		return fmt.Errorf("each side of %s must be 1 to %d pixels", text, scene.MaxSide)
	}
	*s = Size{X: sides[0], Y: sides[1]}
	return nil
}

// Pair is two numbers with a comma between them.
type Pair [2]float64

// UnmarshalText reads a flag's value.
func (p *Pair) UnmarshalText(text []byte) error { return split(p[:], string(text), ",", parseFloat) }

// Triple is three numbers with commas between them.
type Triple [3]float64

// UnmarshalText reads a flag's value.
func (t *Triple) UnmarshalText(text []byte) error { return split(t[:], string(text), ",", parseFloat) }

// Integers fills numbers from text that has a separator between each two.
func Integers(numbers []int, text, separator string) error {
	return split(numbers, text, separator, strconv.Atoi)
}

func split[T int | float64](numbers []T, text, separator string, parse func(string) (T, error)) (err error) {
	parts := strings.Split(text, separator)
	for i := 0; i < len(numbers) && len(parts) == len(numbers) && err == nil; i++ {
		numbers[i], err = parse(strings.TrimSpace(parts[i]))
	}
	if err != nil || len(parts) != len(numbers) {
		return fmt.Errorf("%q is not %d numbers with %q between them", text, len(numbers), separator)
	}
	return nil
}

func parseFloat(text string) (float64, error) { return strconv.ParseFloat(text, 64) }

// Longitude is a number of degrees, or "sun".
type Longitude struct {
	Degrees  float64
	FacesSun bool
}

// UnmarshalText reads a flag's value.
func (l *Longitude) UnmarshalText(text []byte) (err error) {
	if l.FacesSun = string(text) == "sun"; l.FacesSun {
		return nil
	}
	if l.Degrees, err = parseFloat(string(text)); err != nil {
		return fmt.Errorf("%q is neither a number of degrees (east is positive) nor sun", text)
	}
	return nil
}

// Time is a moment, a day's noon, or "now".
type Time struct {
	At    time.Time
	IsNow bool
}

// UnmarshalText reads a flag's value.
func (t *Time) UnmarshalText(text []byte) error {
	if string(text) == "now" {
		*t = Time{At: time.Now(), IsNow: true}
		return nil
	}
	if day, err := time.Parse(time.DateOnly, string(text)); err == nil {
		*t = Time{At: day.Add(12 * time.Hour)}
		return nil
	}
	normal := strings.ToUpper(strings.Replace(string(text), " ", "T", 1)) // RFC 3339 allows both
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00", "2006-01-02T15:04"} {
		if at, err := time.Parse(layout, normal); err == nil {
			*t = Time{At: at}
			return nil
		}
	}
	return fmt.Errorf("%q is not a time such as 2024-06-21T17:00:00Z, a date such as 2024-06-21, or now", text)
}

// Colour is #rrggbb, an SVG colour name or "transparent".
type Colour color.NRGBA

// UnmarshalText reads a flag's value.
func (c *Colour) UnmarshalText(text []byte) error {
	name := strings.ToLower(string(text))
	digits, isHex := strings.CutPrefix(name, "#")
	if rgb, err := hex.DecodeString(digits); isHex && err == nil && len(rgb) == 3 {
		*c = Colour{R: rgb[0], G: rgb[1], B: rgb[2], A: 255}
		return nil
	}
	named, known := colornames.Map[name]
	if !known && name != "transparent" {
		return fmt.Errorf("%q is not '#rrggbb' (in quotes, for the shell), a colour name such as navy, or transparent", text)
	}
	*c = Colour(named)
	return nil
}

// File is a layer's file, or None.
type File string

// None drops a built-in layer.
const None File = "none"

func (f File) named() bool { return f != "" && f != None }

// UnmarshalText reads a flag's value.
func (f *File) UnmarshalText(text []byte) error {
	if *f = File(text); *f == "" {
		return errors.New("the file name is empty; give a file, or none")
	}
	return nil
}
