package scene_test

import (
	"fmt"
	"time"

	"github.com/terrella/terrella/scene"
)

func ExampleSunAt() {
	sun := scene.SunAt(time.Date(2024, time.June, 21, 17, 0, 0, 0, time.UTC))
	fmt.Printf("%.1f, %.1f\n", sun.Lat, sun.Lon)
	// Output: 23.4, -74.5
}

// Find where to draw a marker.
func ExampleScene_Project() {
	earth := scene.Earth(scene.Sphere)
	earth.Lat, earth.Lon = 35, 139
	sydney, visible := earth.Project(-33.9, 151.2)
	fmt.Printf("%.0f %v\n", sydney, visible)
	// Output: [593 937] true
}
