package warp

import (
	"fmt"
	"slices"
)

// A Format is a way to store where each pixel looks.
type Format int

// The formats.
const (
	Displace Format = iota // 8-bit offsets, for SVG's feDisplacementMap
	Remap                  // 16-bit texel numbers, for ffmpeg's remap filter
	STMap                  // 16-bit u and v, for compositors
)

var formatNames = []string{"displace", "remap", "stmap"}

func (f Format) String() string { return formatNames[f] }

// UnmarshalText reads the name that String gives.
func (f *Format) UnmarshalText(text []byte) error {
	if *f = Format(slices.Index(formatNames, string(text))); *f < 0 {
		return fmt.Errorf("unknown format %q; use displace (for SVG), remap (for ffmpeg) or stmap (for compositors)", text)
	}
	return nil
}
