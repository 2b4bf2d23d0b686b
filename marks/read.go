package marks

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/terrella/terrella/internal/address"
	"github.com/terrella/terrella/internal/textfile"
)

// MaxFileSize is the most bytes that a file of marks may have.
const MaxFileSize = 256 << 20

// maxLon leaves room for a line that is numbered on past the end of a map from 0° to 360°.
const maxLon = 540

var files = textfile.Kind{
	MaxSize:    MaxFileSize,
	IfTooLarge: "simplify it, or keep only what is to be shown",
	IfBinary:   "save a spreadsheet as CSV, and convert other data with ogr2ogr -f GeoJSON -t_srs EPSG:4326",
}

// load gives read a file's text, unless that is markup, and a copy of the set to add to.
func (s *Set) load(path string, read func(grown *Set, text []byte) error) error {
	return s.grow(path, func(grown *Set) error {
		return errors.Unwrap(files.Load(s.Files, path, func(text []byte) error { // less the name, which grow adds
			if bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
				return errors.New("is a web page, or XML other than a file of KML or GPX; convert it with ogr2ogr -f GeoJSON")
			}
			return read(grown, text)
		}))
	})
}

// grow keeps what add does only if it succeeds, and puts the file's name before its notes and its error.
func (s *Set) grow(path string, add func(grown *Set) error) error {
	grown := *s
	grown.Notes = nil
	if err := add(&grown); err != nil {
		return fmt.Errorf("%s: %w", address.Shown(path), err)
	}
	for _, note := range grown.Notes {
		s.Notes = append(s.Notes, path+": "+note)
	}
	grown.Notes, grown.Data = s.Notes, s.Data
	*s = grown
	return nil
}

// checkLabel refuses a label that would come out garbled. Text that is not drawn may be in any encoding.
func checkLabel(label string) error {
	if strings.ContainsRune(label, utf8.RuneError) {
		return fmt.Errorf("the label %q is not in UTF-8; save the file again as UTF-8 (in Excel, \"CSV UTF-8\")", label)
	}
	return nil
}

// checked returns a point from a file, or what is most likely wrong with it. The order is what the format asks for.
func checked(p Point, order string) (Point, error) {
	const overshoot = 1e-3 // degrees that rounding takes a pole past 90
	switch lat, lon := math.Abs(p.Lat), math.Abs(p.Lon); {
	case lat <= 90+overshoot && lon <= maxLon:
		return Point{min(max(p.Lat, -90), 90), p.Lon}, nil
	case lat <= 360 && lon <= 90:
		return p, fmt.Errorf("the latitude is %g and the longitude %g, so the two look swapped; %s", p.Lat, p.Lon, order)
	case lat <= 360 && lon <= 360:
		return p, fmt.Errorf("the latitude is %g, outside -90 to 90 degrees", p.Lat)
	}
	return p, fmt.Errorf("%.10g, %.10g are not degrees, and look like projected coordinates; %s", p.Lon, p.Lat, reproject)
}

const reproject = "convert the file to longitude and latitude, as ogr2ogr -t_srs EPSG:4326 does"
