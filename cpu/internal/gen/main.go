// Gen writes the kernels, and package cpu's list of their steps, under the folder named by its argument.
//
// The stages in this folder are the twins of the GLSL in package shaders, where the reasons for the maths are
// given. They differ in form: each runs over a whole batch, passing its results to the next in rows, and where
// the GLSL tests a macro, a stage asks a switch. cpu/shade.go puts them in order.
package main

import (
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/terrella/terrella/cpu/internal/gen/vector"
)

type params = []*vector.Group

var stages = slices.Concat([]vector.Stage{
	{Name: "discAt", Body: discAt},
	{Name: "conicAt", Body: conicAt},
	{Name: "spherePosition", Body: spherePosition},
	{Name: "sphereUV", Body: sphereUV},
	{Name: "anchoredUV", Body: anchoredUV},
	{Name: "sphereFrame", Body: sphereFrame},
	{Name: "cylinderAt", Body: cylinderAt},
	{Name: "mapAt", Body: mapAt},
	{Name: "mapFrame", Body: mapFrame},
	{Name: "equalEarth", Body: parallelAt(equalEarth)},
	{Name: "mollweide", Body: parallelAt(mollweide)},
	{Name: "robinson", Body: parallelAt(robinson)},
	{Name: "mercator", Body: parallelAt(mercator)},
	{Name: "pseudocylindricalFootprint", Body: pseudocylindricalFootprint},
	{Name: "azimuthalEqualArea", Body: azimuthalAt(azimuthalEqualArea)},
	{Name: "azimuthalEquidistant", Body: azimuthalAt(azimuthalEquidistant)},
	{Name: "stereographic", Body: azimuthalAt(stereographic)},
	{Name: "azimuthalFrame", Body: azimuthalFrame},
	{Name: "overhead", Body: overhead},
	{Name: "reliefAt", Body: reliefAt},
	{Name: "spriteAt", Body: spriteAt},
	{Name: "spriteBytes", Textured: true, Body: spriteBytes},
}, filterStages(), []vector.Stage{
	{Name: "placeLookup", Textured: true, Params: params{at.Group, needed.Group}, Body: placeLookup},
	{Name: "overlayAt", Textured: true, Body: overlayAt},
	{Name: "dayAndNight", Body: dayAndNight},
	{Name: "waterAt", Params: params{needed.Group}, Body: waterAt},
	{Name: "normalAt", Body: normalAt},
	{Name: "towardsSun", Body: towardsSun},
	{Name: "sunSeen", Body: sunSeen},
	{Name: "towardsRings", Body: towardsRings},
	{Name: "ringShadow", Body: ringShadow},
	{Name: "nearSummit", Textured: true, Body: nearSummit},
	{Name: "terrainShadow", Textured: true, Params: params{at.Group, needed.Group}, Body: terrainShadow},
	{Name: "hideShadows", Body: hideShadows},
	{Name: "diffuse", Params: params{shadingNormal.Group}, Body: diffuse},
	{Name: "glint", Body: glint},
	{Name: "sunAt", Body: sunAt},
	{Name: "sunOnGround", Body: sunOnGround},
	{Name: "lightAt", Body: lightAt},
	{Name: "airAt", Body: airAt},
	{Name: "throughAir", Body: throughAir},

	{Name: "ringPatch", Body: ringPatch},
	{Name: "farRings", Body: func() { ringsAt(1) }},
	{Name: "addFarRings", Body: func() { amongRings(1) }},
	{Name: "nearRings", Body: func() { ringsAt(-1) }},
	{Name: "addNearRings", Body: func() { amongRings(-1) }},

	{Name: "opaque", Body: opaque},
	{Name: "showCoverage", Body: showCoverage},
	{Name: "showUV", Body: showUV},
	{Name: "showNormal", Params: params{shadingNormal.Group}, Body: showNormal},
	{Name: "footprintInTexels", Textured: true, Params: params{within.Group}, Body: footprintInTexels},
	{Name: "cover", Body: cover},
	{Name: "backdropUV", Body: backdropUV},
	{Name: "colourOf", Body: colourOf},
	{Name: "colourOfNumbers", Body: colourOfNumbers},
})

func main() {
	files, err := vector.Generate(stages, spareMeasures()...)
	if err != nil {
		log.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), text, 0o666); err != nil {
			log.Fatal(err)
		}
	}
}
