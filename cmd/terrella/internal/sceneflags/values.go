package sceneflags

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"strings"
	"time"

	"github.com/terrella/terrella/internal/typed"
	"github.com/terrella/terrella/scene"
)

// Size is WxH, a square's side, or a name such as 1080p.
type Size image.Point

var namedSizes = map[string]string{
	"720p": "1280x720", "1080p": "1920x1080", "1440p": "2560x1440", "2160p": "3840x2160", "4k": "3840x2160", "8k": "7680x4320",
}

// UnmarshalText reads a flag's value.
func (s *Size) UnmarshalText(text []byte) error {
	written := strings.ReplaceAll(strings.ToLower(string(text)), "×", "x")
	if written = cmp.Or(namedSizes[written], written); !strings.Contains(written, "x") {
		written += "x" + written
	}
	var sides [2]int
	if err := Integers(sides[:], written, "x"); err != nil {
		return fmt.Errorf("%q is not WxH in whole pixels (1920x1080), a square's side (512), 720p, 1080p, 1440p, 4k or 8k", text)
	}
	if min(sides[0], sides[1]) < 1 || max(sides[0], sides[1]) > scene.MaxSide {
		return fmt.Errorf("each side of %s must be 1 to %d pixels", text, scene.MaxSide)
	}
	*s = Size{X: sides[0], Y: sides[1]}
	return nil
}

// Time is a moment, a day's noon, or "now".
type Time struct {
	At    time.Time
	IsNow bool
}

// UnmarshalText reads a flag's value.
func (t *Time) UnmarshalText(text []byte) error {
	written := strings.ToUpper(typed.Text(string(text)))
	if written == "NOW" {
		*t = Time{At: time.Now(), IsNow: true}
		return nil
	}
	if day, err := time.Parse(time.DateOnly, written); err == nil {
		*t = Time{At: day.Add(12 * time.Hour)}
		return nil
	}
	// RFC 3339 allows a space for the T, and date and git print another before the zone.
	written = strings.NewReplacer(" UTC", "Z", "UTC", "Z", " +", "+", " -", "-", " ", "T").Replace(written)
	for _, clock := range []string{"2006-01-02T15:04:05", "2006-01-02T15:04", "20060102T150405"} {
		for _, zone := range []string{"", "Z07:00", "Z0700", "Z07"} {
			if at, err := time.Parse(clock+zone, written); err == nil {
				*t = Time{At: at}
				return nil
			}
		}
	}
	return fmt.Errorf("%q is not a time such as 2024-06-21T17:00Z or 2024-06-21T22:30+05:30, a date such as 2024-06-21, or now", text)
}

// Colour is #rrggbb or #rgb, with or without the #, an SVG colour name or "transparent".
type Colour color.NRGBA

// UnmarshalText reads a flag's value.
func (c *Colour) UnmarshalText(text []byte) error {
	colour, err := typed.Colour(string(text))
	*c = Colour(colour)
	return err
}

// Background is a colour, or a picture's file with black behind it.
type Background struct {
	Colour
	File string
}

// UnmarshalText reads a flag's value.
func (b *Background) UnmarshalText(text []byte) error {
	*b = Background{}
	err := b.Colour.UnmarshalText(text)
	if err == nil {
		return nil
	}
	if _, missing := os.Stat(string(text)); missing != nil && !bytes.ContainsAny(text, `./\`) {
		return fmt.Errorf("%w; nor is it a picture's file", err)
	}
	*b = Background{Colour{A: 255}, string(text)}
	return nil
}

// Stage is a stage's name, in either spelling.
type Stage struct{ scene.Stage }

// UnmarshalText reads a flag's value.
func (s *Stage) UnmarshalText(text []byte) error {
	if string(text) == "color" {
		s.Stage = scene.StageColour
		return nil
	}
	return s.Stage.UnmarshalText(text)
}

// File is a layer's file, or None.
type File string

// None drops a built-in layer.
const None File = "none"

// Alpha takes the water from the map's alpha.
const Alpha File = "alpha"

func (f File) named() bool { return f != "" && f != None }

// UnmarshalText reads a flag's value.
func (f *File) UnmarshalText(text []byte) error {
	if *f = File(text); *f == "" {
		return errors.New("the file name is empty; give a file, or none")
	}
	return nil
}
