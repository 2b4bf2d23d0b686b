// Gen writes package cpu's assembly and portable Go into the folder named by its argument.
//
// The stages in this folder are the twins of the GLSL in package shaders, where the reasons for the maths are
// given. They differ in form: each runs over a whole batch, passing its results to the next in rows, and where
// the GLSL branches on a macro, package cpu chooses among stages.
package main

import (
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/terrella/terrella/cpu/internal/gen/vector"
)

func main() {
	files, err := vector.Generate(slices.Concat(filterStages(), []vector.Stage{
		{Name: "sphere", Body: sphere},
		{Name: "sphereUV", Body: sphereUV},
		{Name: "sphereFrame", Body: sphereFrame},
		{Name: "cylinder", Body: cylinder},
		{Name: "flatMap", Body: flatMap},
		{Name: "panel", Body: panel},
		{Name: "spriteTexel", Body: spriteTexel},
		{Name: "spriteBytes", Params: []vector.Param{texture}, Body: spriteBytes},
		{Name: "footprintInTexels", Params: []vector.Param{texture}, Body: footprintInTexels},
		{Name: "opaque", Body: opaque},
		{Name: "dayAndNight", Body: dayAndNight},
		{Name: "landAndWater", Params: []vector.Param{needed}, Body: landAndWater},
		{Name: "bumpNormal", Body: bumpNormal},
		{Name: "lampLight", Params: []vector.Param{shadingNormal}, Body: lampLight},
		{Name: "matteLight", Params: []vector.Param{shadingNormal}, Body: matteLight},
		{Name: "towardsSun", Body: towardsSun},
		{Name: "planetLight", Params: []vector.Param{shadingNormal}, Body: func() { planetLight(vacuum{}) }},
		{Name: "planetLightInAir", Params: []vector.Param{shadingNormal}, Body: func() { planetLight(atmosphere{}) }},
		{Name: "showNumbers", Body: showNumbers},
		{Name: "cover", Body: cover},
		{Name: "throughAir", Body: throughAir},
		{Name: "colourOfLight", Body: colourOfLight},
		{Name: "colourOfHalo", Body: colourOfHalo},
		{Name: "colourOfNumbers", Body: colourOfNumbers},
		{Name: "toLevels", Body: toLevels},
	}))
	if err != nil {
		log.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), text, 0o666); err != nil {
			log.Fatal(err)
		}
	}
}
