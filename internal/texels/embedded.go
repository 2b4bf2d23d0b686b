package texels

import (
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io/fs"
	"path"
)

// What is compiled in cannot fail to load, so these panic where others would return an error.

// A File is a JPEG or a PNG, and the part of a map that it is stretched over.
type File struct {
	Bounds  image.Rectangle
	Bytes   []byte
	Palette color.Palette // gives its greys their colours, if it is not nil
}

// Embedded is a JPEG or PNG. Only its header is read until it is needed.
func Embedded(files fs.FS, name string) *Source {
	decode, decodeConfig := jpeg.Decode, jpeg.DecodeConfig
	if path.Ext(name) == ".png" {
		decode, decodeConfig = png.Decode, png.DecodeConfig
	}
	header := must(decodeConfig(must(files.Open(name))))
	s := Deferred(image.Pt(header.Width, header.Height), func() image.Image { return must(decode(must(files.Open(name)))) })
	if path.Ext(name) != ".png" {
		s.Files = func() []File {
			return []File{{Bounds: image.Rectangle{Max: s.size}, Bytes: must(fs.ReadFile(files, name))}}
		}
	}
	return s
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
