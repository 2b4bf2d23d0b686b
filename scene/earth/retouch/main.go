// Retouch turns the sources of Earth's maps into their tiles. make.sh runs it, with a folder of PNGs to read and one to write.
package main

import (
	"image"
	"image/png"
	"log"
	"os"
	"path/filepath"
)

// The widths of the maps, each of which is half as high.
const dayWidth, nightWidth, pageWidth, layerWidth = 16384, 8192, 4096, 2048

func main() {
	read := func(name string) image.Image {
		file, err := os.Open(filepath.Join(os.Args[1], name+".png"))
		check(err)
		defer file.Close()
		picture, err := png.Decode(file)
		check(err)
		return picture
	}
	folder := func(name string) string { return filepath.Join(os.Args[2], name) }

	writeTiles(folder("night"), lamps(lightOf(read("earth-night-8192"))), grid.glow)
	writeTiles(folder("clouds"), mendedClouds(numbersOf(read("clouds"))), grid.opacities)
	land := numbersOf(read("land"))
	writeTiles(folder("height"), heights(numbersOf(read("etopo5")), land), grid.inSteps)

	marble, oceans := mendedMarble(lightOf(read("earth-day-16384")), lightOf(read("bmng"))), lightOf(read("earth"))
	ground := groundShare(land, numbersOf(read("lakes")), marble)
	ice := seaIce(oceans, land)
	writeTiles(folder("water"), openWater(ground, ice), grid.shares)
	writeTiles(folder("day"), day(marble, oceans, ground, ice), light.picture)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
