package cpu_test

import (
	"fmt"
	"image"

	"github.com/terrella/terrella/cpu"
	"github.com/terrella/terrella/scene"
)

// Draw four frames of the turning Earth with one renderer and one buffer.
func Example() {
	renderer, err := cpu.New(cpu.Options{})
	if err != nil {
		panic(err)
	}
	defer renderer.Close()

	earth := scene.Earth(scene.Sphere)
	earth.Size = image.Pt(256, 256)
	frame := image.NewNRGBA(earth.Bounds())
	for earth.Lon = 0; earth.Lon < 360; earth.Lon += 90 {
		if err := renderer.Render(frame, earth); err != nil {
			panic(err)
		}
	}
	fmt.Println("alpha in the middle:", frame.NRGBAAt(128, 128).A, "and in a corner:", frame.NRGBAAt(0, 0).A)
	// Output: alpha in the middle: 255 and in a corner: 0
}

// Read one stage's numbers: here, which point of the map the middle pixel shows.
func ExampleRenderer_Trace() {
	renderer, err := cpu.New(cpu.Options{})
	if err != nil {
		panic(err)
	}
	globe := scene.New(scene.Sphere, scene.Plain())
	globe.Size, globe.Lat, globe.Lon = image.Pt(101, 101), 45, 90
	uv, err := renderer.Trace(globe, scene.StageUV, globe.Bounds())
	if err != nil {
		panic(err)
	}
	fmt.Printf("%.2f\n", uv.At(50, 50))
	// Output: [0.75 0.25 0.00 0.00]
}
