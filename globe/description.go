// Package globe draws a picture or a film as a person describes it: with maps by name or path, cities, kilometres, a time,
// layers and flights. It is the library's front door, and the command line is a thin user of it.
//
// Fill in a [Description], or [Load] one from a scene file, and call [Description.Write]. To draw the frames yourself,
// [Description.Open] gives a [Film], which has the scene and the marks of each.
package globe

import (
	"io/fs"
	"net/http"

	"github.com/terrella/terrella/colormap"
	"github.com/terrella/terrella/picture"
	"github.com/terrella/terrella/scene"
	"github.com/terrella/terrella/scene/body"
)

// A Description says what to draw. The zero value is a still of Earth, and a field that is nil or empty has its default.
// Each field is a key of a scene file and a flag, whose name is the field's in lower case with hyphens.
//
// A field's tags declare all there is to know about it. Beside those of package keys and of the flags' parser, they are:
//
//	shapes    the shapes for which it has a meaning, if not all
//	lit       it needs light
//	off       the value, other than none and false, that is as good as not giving it
//	rivals    of the keys that have one of these words, only one may be given
//	overlay   the option of a layer that it is for Overlay
//	everyday  its line in the short help
type Description struct {
	Map Map `arg:"" optional:"" help:"A picture, a template of tiles with {z}, {x} and {y}, the URL of either, or a built-in map: earth (the default), moon, mercury, venus, mars, jupiter, saturn, uranus, neptune, io, europa, ganymede, callisto, titan or plain. A command also takes a scene file here."`

	Shape      *scene.Shape      `group:"View" everyday:"sphere, cylinder, map, relief or sprite" placeholder:"SHAPE" help:"sphere (the default), cylinder, map, relief or sprite."`
	Projection *scene.Projection `group:"View" everyday:"A world map: equal-earth, robinson, mercator..." shapes:"map" placeholder:"NAME" help:"A flat map that is never stretched: equirectangular, equal-earth, mollweide, robinson, mercator, azimuthal-equal-area, azimuthal-equidistant or stereographic."`
	Size       *Size             `group:"View" everyday:"The frame, such as 800x600, 512, 1080p or 4k" placeholder:"WxH" help:"The frame, in pixels: WxH, a side, 1080p or 4k (default 1024x1024; map: 2048x1024, or 1440x1440 if round or square; relief and sprite: to fit)."`
	Radius     *float64          `group:"View" shapes:"sphere,cylinder,map" rivals:"radius" placeholder:"R" help:"In pixels, from 0.5 (default 0.45 of the shorter side, or what lets a map fit)."`
	Length     *float64          `group:"View" shapes:"cylinder" placeholder:"PX" help:"Of a cylinder (default twice the radius)."`
	Center     *Pair             `group:"View" shapes:"sphere,cylinder,map,sprite" placeholder:"X,Y" help:"Where the body's centre falls (default the frame's centre)."`
	At         Place             `group:"View" everyday:"The city or LAT,LON that faces the viewer" shapes:"sphere,map" rivals:"lat,lon" placeholder:"PLACE" help:"The place that faces the viewer: LAT,LON, a city or a country."`
	Lat        *Latitude         `group:"View" shapes:"sphere,map" rivals:"lat" placeholder:"DEG" help:"The latitude that faces the viewer, such as -33 or 33S."`
	Lon        *Longitude        `group:"View" shapes:"sphere,cylinder,map" rivals:"lon" placeholder:"DEG" help:"The longitude that faces the viewer, or 'sun' to face noon."`
	Roll       *Roll             `group:"View" shapes:"sphere,cylinder,map,sprite" placeholder:"DEG" help:"Turns the body counter-clockwise on screen; with --time, 'sky' puts celestial north up."`
	Fit        *bool             `group:"View" shapes:"sphere,map" rivals:"lat,lon,radius,distance" help:"Aim and zoom so that the overlays and marks fill the frame (the default if nothing sets the view, and a regional picture would be under 16 pixels wide)."`

	Distance   *float64  `group:"Camera" shapes:"sphere" rivals:"distance" placeholder:"D" help:"From the eye to the centre, in radii: 1.0000078 or more, which is 50 m above Earth. With no distance, altitude or field of view, the view is parallel."`
	Altitude   *float64  `group:"Camera" everyday:"The eye's height, which brings perspective" shapes:"sphere" rivals:"distance" placeholder:"KM" help:"The eye's height above a built-in body or --body."`
	FOV        *float64  `group:"Camera" shapes:"sphere" placeholder:"DEG" help:"The field of view over the frame's height. Any two of this, the distance and --radius fix the third."`
	Tilt       *float64  `group:"Camera" everyday:"Lowers the eye towards the horizon, 0 to 89" shapes:"sphere" placeholder:"DEG" help:"Lowers the eye towards the horizon, 0 to 89; --roll is then the heading."`
	Flattening *float64  `group:"Camera" shapes:"sphere" placeholder:"F" help:"Makes the polar radius 1 - F, with F up to 0.5 (default the body's)."`
	SeenFrom   Viewpoint `group:"Camera" shapes:"sphere" rivals:"lat,lon,distance" placeholder:"PLACE|BODY" help:"With --time, the eye stands at this place on Earth, with its zenith up, or at this body's centre."`

	Light    *Pair    `group:"Light" shapes:"sphere,cylinder,map,relief" rivals:"light" placeholder:"AZ,EL" help:"A light fixed to the viewer (default -35,25)."`
	Sun      Place    `group:"Light" shapes:"sphere,cylinder,map" rivals:"light" placeholder:"PLACE" help:"A light fixed to the body, straight above that place."`
	Time     *Time    `group:"Light" everyday:"The real sun, at 2025-06-21T17:00Z or now" shapes:"sphere,cylinder,map" rivals:"light" placeholder:"T" help:"The real sun, and any eclipse, at an RFC 3339 time, a date (its noon) or 'now'; UTC unless a zone is given. Other bodies also turn to face Earth."`
	Lamp     *Triple  `group:"Light" shapes:"relief" rivals:"light" placeholder:"X,Y,Z" help:"A point light Z pixels above a relief (default W/4,H/4,W/3)."`
	Unlit    *bool    `group:"Light" everyday:"The map's own colours" shapes:"sphere,cylinder,map,relief" rivals:"light" help:"The map's own colours."`
	Ambient  *float64 `group:"Light" shapes:"sphere,cylinder,map,relief" lit:"" placeholder:"A" help:"Light on the night side, 0 to 1 (default 0.02; map: 0.08; the Moon and other planets: 0)."`
	Exposure *float64 `group:"Light" placeholder:"EV" help:"Doubles the light this many times; below 0, halves it (default 0; a projected Earth under its sun: 0.6)."`

	Body      *body.Body     `group:"Body" shapes:"sphere,cylinder,map" placeholder:"NAME" help:"Gives your own map all else that a built-in body has: layers, air, shape, rings, size and place in the sky."`
	Surface   *scene.Surface `group:"Body" shapes:"sphere,cylinder,map,relief" lit:"" placeholder:"lambert|lunar" help:"How the ground scatters light: lunar keeps a full disc evenly bright (default lambert; Mercury and airless moons: lunar)."`
	Rings     File           `group:"Body" shapes:"sphere" placeholder:"FILE|none" help:"A strip that runs from the rings' inner edge to their outer; alpha is opacity."`
	RingRadii *Pair          `group:"Body" shapes:"sphere" placeholder:"IN,OUT" help:"Where those edges lie, in radii (default 1.2,2.3)."`

	Height         File                    `group:"Ground and air" shapes:"sphere,cylinder,map,relief" lit:"" rivals:"bumps" placeholder:"FILE" help:"A height map: black is low. Any of these maps takes 'none' to drop a built-in one."`
	HeightEncoding *picture.HeightEncoding `group:"Ground and air" shapes:"sphere,cylinder,map,relief" lit:"" placeholder:"terrarium|mapbox" help:"The height map's colours hold metres, as in terrain tiles. White is then 8,192 m, and a body's heights are at true scale."`
	Bump           *float64                `group:"Ground and air" shapes:"sphere,cylinder,map,relief" lit:"" placeholder:"B" help:"How far white stands above black, in radii or a relief's widths (default 0.02; the Moon and Mars: true scale; from brightness: 0.002)."`
	Shadows        *bool                   `group:"Ground and air" shapes:"sphere,map,relief" lit:"" help:"Heights cast shadows, as the Moon's and those of Mars do by default."`
	Normal         File                    `group:"Ground and air" shapes:"sphere,cylinder,map,relief" lit:"" rivals:"bumps" placeholder:"FILE" help:"A normal map, in place of a height map."`
	NormalY        *scene.NormalY          `group:"Ground and air" shapes:"sphere,cylinder,map,relief" lit:"" placeholder:"up|down" help:"Where the normal map's green points: up (OpenGL, the default) or down (DirectX)."`
	Night          File                    `group:"Ground and air" shapes:"sphere,map" lit:"" placeholder:"FILE" help:"Lights on the dark side."`
	Clouds         Clouds                  `group:"Ground and air" shapes:"sphere,map" lit:"" placeholder:"FILE|earth" help:"Cloud opacity; earth gives the built-in clouds."`
	Water          Water                   `group:"Ground and air" shapes:"sphere,map" lit:"" placeholder:"FILE|alpha" help:"Where the sun glints; alpha takes that from the map's alpha."`
	Atmosphere     *float64                `group:"Ground and air" shapes:"sphere" lit:"" off:"0" placeholder:"S" help:"The strength of the air: 0 is none, 1 is Earth's."`
	AirColour      Colour                  `group:"Ground and air" shapes:"sphere" lit:"" aliases:"air-color" placeholder:"COLOUR" help:"The hue of the sky (default the body's, or else Earth's)."`

	Bounds         *Bounds           `group:"Regions and data" shapes:"sphere,cylinder,map" placeholder:"W,S,E,N" help:"The part of the body that the map covers, or with a built-in map, that --height does (default a GeoTIFF's or a world file's, or else all)."`
	Overlay        File              `group:"Regions and data" everyday:"A picture or a grid of numbers over the map" shapes:"sphere,map" placeholder:"FILE" help:"A picture to lay over the map. Repeatable, up to 8: the options that follow one are its own."`
	OverlayBounds  *Bounds           `group:"Regions and data" overlay:"bounds" placeholder:"W,S,E,N" help:"The same as --bounds, for the overlay."`
	OverlayOpacity *float64          `group:"Regions and data" overlay:"opacity" within:"0,1" placeholder:"A" help:"From 0 to 1 (the default)."`
	Colormap       *colormap.Map     `group:"Regions and data" everyday:"Colours numbers: viridis, magma, coolwarm..." overlay:"colormap" predictor:"colormap" placeholder:"NAME" help:"Colour the numbers of an overlay, or else of marks or the map: viridis, magma, inferno, plasma, cividis, turbo, coolwarm or grey, any with -reversed, or colours such as white,gold,darkred."`
	Range          *Pair             `group:"Regions and data" overlay:"range" placeholder:"LO,HI" help:"The values at the colour map's ends, in the file's own units (default its least and greatest; coolwarm centres on zero)."`
	Classes        *colormap.Classes `group:"Regions and data" overlay:"classes" placeholder:"N|A,B,..." help:"Steps in place of a ramp: N classes with round limits, or these limits."`
	Variable       string            `group:"Regions and data" overlay:"variable" placeholder:"NAME" help:"Which field of a NetCDF, GRIB or HDF file; 'terrella info FILE' lists them."`
	Step           string            `group:"Regions and data" overlay:"step" placeholder:"N|DATE" help:"Which of its times, from 1. Without it an animation plays them all, as it does the files of a name with %d."`

	Style      *Style        `group:"Picture" everyday:"light or dark: a clean map of land and sea" shapes:"sphere,map" placeholder:"photo|light|dark" help:"Earth as it is seen (the default), or as a flat, unlit map of land and sea, with a background, marks and text to suit."`
	Filter     *scene.Filter `group:"Picture" placeholder:"FILTER" help:"sharp (the default), bilinear or nearest; sprites: nearest (the default) or also pixel-art."`
	Background Background    `group:"Picture" everyday:"Behind the body (default transparent)" placeholder:"COLOUR|FILE" help:"#rrggbb, a colour name, a picture to cover the frame, or transparent (the default, where the format has alpha)."`
	Sky        []SkyPart     `group:"Picture" shapes:"sphere" sep:"," placeholder:"LIST" help:"Any of stars and, with --time, bodies: the sun, the planets and their moons. The background is then black by default."`
	Show       *scene.Stage  `group:"Picture" placeholder:"STAGE" help:"Draw one stage: coverage, uv, footprint, albedo, normal, light, air or colour."`

	Mark       []Mark     `group:"Marks" everyday:"A dot with a label" shapes:"sphere,map" placeholder:"PLACE[,LABEL]" help:"A dot on LAT,LON, a city or a country, with a label. A city is its own label. Repeatable."`
	Route      []Route    `group:"Marks" everyday:"The shortest way through these places" shapes:"sphere,map" placeholder:"'A;B;...'" help:"The shortest way through these places. Repeatable."`
	Marks      []File     `group:"Marks" shapes:"sphere,map" placeholder:"FILE" help:"A CSV with latitude, longitude and name columns, or an xplanet marker file. Repeatable."`
	GeoJSON    []File     `group:"Marks" shapes:"sphere,map" name:"geojson" placeholder:"FILE" help:"Points, lines and polygons, with their simplestyle colours and their names. With GDAL, also a shapefile, a ZIP of one, a GeoPackage, KML, GPX or TopoJSON. Repeatable."`
	Highlight  []Country  `group:"Marks" shapes:"sphere,map" placeholder:"COUNTRY" help:"Fill a country, by its name or ISO code, and aim at it unless a flag does. Repeatable."`
	Countries  File       `group:"Marks" shapes:"sphere,map" placeholder:"FILE" help:"Colour the countries by a CSV that has their names or codes."`
	ColourBy   string     `group:"Marks" aliases:"color-by" placeholder:"COLUMN" help:"Colour --countries, or else --marks and --geojson, by these numbers or categories."`
	SizeBy     string     `group:"Marks" placeholder:"COLUMN" help:"A dot's area, or a line's width, follows these numbers."`
	LabelBy    string     `group:"Marks" placeholder:"COLUMN|none" help:"Take the labels from here (default a name, for up to 1,000 rows; with colours or sizes by column: 50)."`
	Lines      []BaseLine `group:"Marks" everyday:"Any of coast, borders, grid and outline" shapes:"sphere,map" sep:"," placeholder:"LIST" help:"Any of coast, borders, grid and outline, or none (the default, unless data with a legend hides Earth's coasts)."`
	Legend     *Title     `group:"Marks" shapes:"sphere,map" overlay:"legend" placeholder:"TITLE" help:"The title of the key to the colours or sizes, or none for no key. Fields and columns bring their own."`
	MarkColour Colour     `group:"Marks" aliases:"mark-color" placeholder:"COLOUR" help:"For dots and fills with no colour of their own (default red)."`
	LineColour Colour     `group:"Marks" aliases:"line-color" placeholder:"COLOUR" help:"The same for lines (default yellow; coast, borders and grid: white)."`
	MarkSize   *float64   `group:"Marks" within:"0.001,10" placeholder:"F" help:"Multiplies the size of dots, lines and text, which already grow with the frame."`
	Font       File       `group:"Marks" placeholder:"FILE" help:"A TrueType or OpenType font for the text (default one with Latin, Greek and Cyrillic)."`

	Title  string `group:"Text" everyday:"Text at the top; --credit is at the bottom" placeholder:"TEXT" help:"Large text at the top left, or none. In any text, {date} and {time} stand for the frame's."`
	Credit string `group:"Text" placeholder:"TEXT" help:"Small text at the bottom right, or none."`

	Layers []Layer `group:"Layers" everyday:"Such as '{lines: borders, colour: grey}'" shapes:"sphere,map" name:"layer" key:"layers" placeholder:"'{KEY: ...}'" help:"An overlay or marks with options of their own, such as '{lines: borders, colour: grey}'. Later ones lie on top."`

	Frames   *int     `group:"Animation" everyday:"How many (default 120 in a GIF or a video)" within:"1,10000000" placeholder:"N" help:"The number of frames (default 1; GIF, APNG and video: 120; a sheet: 32; an animated map: its own)."`
	FPS      *float64 `group:"Animation" placeholder:"F" help:"Frames a second (default 30; GIF: 25; an animated map without --frames: its own)."`
	Spin     *float64 `group:"Animation" placeholder:"DEG" help:"How far a body, sprite or lamp turns over the whole animation (default 360; if anything else moves: 0)."`
	Span     *Span    `group:"Animation" placeholder:"D" help:"How far --time advances over the whole animation, such as 24h or 29.5d."`
	To       []Leg    `group:"Animation" everyday:"Flies the camera, as in at=Tokyo,altitude=400" rivals:"course" placeholder:"NAME=VALUE,..." help:"Fly the camera to these values of at, lat, lon, roll, tilt, radius, distance, altitude and fov, or of what else a timeline can change. Repeat it for more legs."`
	Timeline []Step   `group:"Animation" rivals:"course" placeholder:"'{KEY: ...}'" help:"A step of a film, such as '{hold: 1s}' or '{to: {at: Rome}, in: 3s}'. Repeat it for more. There are length times --fps frames."`
	Sheet    *int     `group:"Animation" placeholder:"COLS" help:"Put all frames in one picture, with a JSON atlas beside it."`
	Padding  *int     `group:"Animation" off:"0" placeholder:"PX" help:"Space between a sheet's cells."`

	Crop    *Crop   `group:"Finish" placeholder:"X,Y,W,H" help:"Only this part of the frame."`
	Palette Palette `group:"Finish" placeholder:"FILE|N" help:"Use only the colours of this picture or .hex list, or the best N, up to 256. Every pixel is then solid or clear."`
	Dither  *bool   `group:"Finish" help:"Mix the palette's colours in a fixed pattern, for smoother shading."`
	DPI     *int    `group:"Finish" placeholder:"N" help:"Pixels to the inch, written into a PNG, JPEG or TIFF for printing."`

	// Files confines every path above to this file system; nil is the disk. Use an os.Root's, which no link can leave.
	Files fs.FS `kong:"-"`
	// Client, Cache and Progress are those of a picture.Reader. Without a Client, a URL is refused.
	Client   *http.Client           `kong:"-"`
	Cache    string                 `kong:"-"`
	Progress func(picture.Progress) `kong:"-"`

	isStill bool    // only one frame is to be written, so that a field need not be read right through
	origin  *origin // nil unless it was read from a scene file
}
