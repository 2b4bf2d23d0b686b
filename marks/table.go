package marks

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/terrella/terrella/internal/typed"
)

// LoadMarkers adds the markers of a CSV file or an xplanet marker file. A CSV has a row that names its latitude and
// longitude columns, and may have a name and a colour column. After an error the set is unchanged.
func (s *Set) LoadMarkers(path string) error {
	return load(path, func(text []byte) error {
		// Excel for the Mac ends its rows with a carriage return, and may still have line feeds inside cells.
		if first, _, _ := bytes.Cut(text, []byte("\n")); bytes.Contains(bytes.TrimSpace(first), []byte("\r")) {
			text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
		}
		var markers []Marker
		var err error
		if isXplanet(text) {
			markers, err = xplanetMarkers(text, s.XplanetWest)
		} else if t := findTable(text); t != nil {
			markers, err = t.markers()
		} else if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
			err = errors.New("is JSON, and not a CSV or an xplanet marker file; read it as GeoJSON")
		} else {
			err = errors.New("has no row that names the columns; start it with one such as name,latitude,longitude")
		}
		if err == nil {
			s.Markers = append(s.Markers, markers...)
		}
		return err
	})
}

// The headings of each column, the surest first.
var (
	latHeadings    = []string{"latitude", "lat", "breitengrad", "breite", "latitud", "latitudine"}
	lonHeadings    = []string{"longitude", "lon", "lng", "long", "längengrad", "länge", "longitud", "longitudine"}
	yHeadings      = slices.Concat(latHeadings, []string{"y", "northing"})
	xHeadings      = slices.Concat(lonHeadings, []string{"x", "easting"})
	nameHeadings   = []string{"name", "label", "title", "city", "place", "nom", "nombre", "nome", "ort"}
	colourHeadings = []string{"colour", "color"}
)

// A table is a CSV that has been read up to its first row of data. A column that it lacks is −1.
type table struct {
	*csv.Reader
	text                   []byte
	lat, lon, name, colour int
	width                  int // the number of headings
}

// findTable tries each separator, and looks past any title for the row of headings.
func findTable(text []byte) *table {
	const mostTitleRows = 50
	for _, separator := range ",;\t|" {
		t := &table{Reader: csv.NewReader(bytes.NewReader(text)), text: text}
		t.Comma, t.FieldsPerRecord, t.LazyQuotes, t.TrimLeadingSpace = separator, -1, true, separator != '\t'
		for range mostTitleRows {
			row, err := t.Read()
			if err != nil {
				break
			}
			// X and Y come last, since they may be in metres, and R calls its column of row numbers X.
			if t.findCoordinates(row, latHeadings, lonHeadings) || t.findCoordinates(row, yHeadings, xHeadings) {
				t.name, t.colour, t.width = column(row, nameHeadings), column(row, colourHeadings), len(row)
				return t
			}
		}
	}
	return nil
}

func (t *table) findCoordinates(row, latNames, lonNames []string) bool {
	t.lat, t.lon = column(row, latNames), column(row, lonNames)
	return t.lat >= 0 && t.lon >= 0 && t.lat != t.lon
}

// column prefers a heading that is one of the names to one that only has it as a word, as "Latitude (°N)",
// "stop_lat" and "decimalLatitude" do.
func column(row, names []string) int {
	for _, whole := range []bool{true, false} {
		for _, name := range names {
			for i, heading := range row {
				heading = strings.ToLower(heading)
				words := strings.FieldsFunc(heading, func(r rune) bool { return !unicode.IsLetter(r) })
				hasIt := len(words) <= 4 && slices.Contains(words, name) || len(words) == 1 && len(name) > 7 && strings.HasSuffix(heading, name)
				if hasIt && (len(words) == 1 || !whole) {
					return i
				}
			}
		}
	}
	return -1
}

func (t *table) markers() (markers []Marker, err error) {
	t.ReuseRecord = true
	for {
		start := t.InputOffset()
		row, err := t.Read()
		if errors.Is(err, io.EOF) {
			return markers, nil
		} else if err != nil {
			return nil, err
		}
		if t.runsOn(t.text[start:t.InputOffset()]) {
			err = errors.New(`a quote opens a cell and does not end it; close it, and inside quotes write a quote as ""`)
		} else {
			markers, err = t.add(markers, row)
		}
		if err != nil {
			line, _ := t.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
	}
}

// runsOn reports whether a stray quote has joined several lines into one row. LazyQuotes, which is there for the
// seconds in 33°54'10"S, lets that pass.
func (t *table) runsOn(row []byte) bool {
	if !bytes.Contains(bytes.TrimSpace(row), []byte("\n")) {
		return false
	}
	strict := csv.NewReader(bytes.NewReader(row))
	strict.Comma, strict.TrimLeadingSpace = t.Comma, t.TrimLeadingSpace
	_, err := strict.Read()
	return errors.Is(err, csv.ErrQuote)
}

func (t *table) add(markers []Marker, row []string) ([]Marker, error) {
	cell := func(column int) string {
		if column < 0 || column >= len(row) {
			return ""
		}
		return strings.TrimSpace(row[column])
	}
	isBlank := func(text string) bool {
		return slices.Contains([]string{"", "-", "na", "n/a", "#n/a", "nan", "null"}, strings.ToLower(text))
	}
	isNote := len(row) == 1 && strings.IndexFunc(row[0], unicode.IsLetter) == 0 && !strings.ContainsAny(row[0], ";\t") || strings.HasPrefix(row[0], "# ")
	if isNote || isBlank(cell(t.lat)) && isBlank(cell(t.lon)) {
		return markers, nil
	}
	if len(row) > t.width && strings.TrimSpace(strings.Join(row[t.width:], "")) != "" {
		return nil, fmt.Errorf("there are %d cells under %d headings; put quotes around a name or a number that has a %q in it", len(row), t.width, t.Comma)
	}
	point, err := pointOf(cell(t.lat), cell(t.lon), "exchange the columns' headings")
	m := Marker{Point: point, Label: strings.Clone(cell(t.name))}
	m.Colour, _ = colourOf(cell(t.colour)) // the column may be about something else, and is then no colour of ours
	return append(markers, m), cmp.Or(err, checkLabel(m.Label))
}

// pointOf allows decimal commas, hemispheres, minutes and seconds.
func pointOf(north, east, order string) (Point, error) {
	pointed := func(text string) string { return strings.Replace(text, ",", ".", 1) }
	lat, isLat := typed.Latitude(pointed(north))
	lon, isLon := typed.Longitude(pointed(east))
	_, isSwapped := typed.Longitude(pointed(north))
	switch {
	case !isLat && isSwapped:
		return Point{}, fmt.Errorf("the latitude is %q, so it and the longitude look swapped; %s", north, order)
	case !isLat:
		return Point{}, fmt.Errorf("the latitude is %q, and not degrees such as -33.9 or 33°54'S", north)
	case !isLon:
		return Point{}, fmt.Errorf("the longitude is %q, and not degrees such as -21.5 or 21°30'W", east)
	}
	return checked(Point{lat, lon}, order)
}
