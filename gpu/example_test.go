//go:build cgo

package gpu_test

import (
	"fmt"
	"image"

	"github.com/terrella/terrella/gpu"
	"github.com/terrella/terrella/scene"
)

// Draw a white ball, lit from the eye, with no window.
func Example() {
	renderer, err := gpu.New(gpu.Options{})
	if err != nil {
		panic(err)
	}
	defer renderer.Close()

	ball := scene.New(scene.Sphere, scene.Plain())
	ball.Light = scene.ViewLight{}
	frame := image.NewNRGBA(ball.Bounds())
	if err := renderer.Render(frame, ball); err != nil {
		panic(err)
	}
	fmt.Println(frame.At(512, 512))
	// Output: {255 255 255 255}
}
