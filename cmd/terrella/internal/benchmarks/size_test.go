//go:build linux

package benchmarks

import (
	"fmt"
	"testing"
)

// Whole processes that draw a close-up at the map's full detail.
func BenchmarkSizeOfMap(b *testing.B) {
	for _, width := range []int{2048, 8192, 21600} {
		for _, extension := range []string{".jpg", ".png"} {
			path := enlargedEarth(b, width, extension)
			for _, backend := range []string{"cpu", "gpu"} {
				b.Run(fmt.Sprint(width, extension, "/", backend), func(b *testing.B) {
					var peak float64
					line := fmt.Sprintf("terrella render %s --backend %s --radius %d -o out.png", path, backend, width/6)
					ms, pixels := race(b, func() { peak = run(b, b.TempDir(), line) }), float64(width*width/2)
					b.ReportMetric(ms[0], "ms")
					b.ReportMetric(1e6*ms[0]/pixels, "ns/map-pixel")
					b.ReportMetric(peak/1e6, "MB")
					b.ReportMetric(peak/pixels, "B/map-pixel")
				})
			}
		}
	}
}

func BenchmarkSizeOfOutput(b *testing.B) {
	for _, job := range [][2]string{
		{"poster", "--size 20000x20000 -o out.png"},
		{"gif-60", "--size 512x512 --frames 60 -o out.gif"},
		{"gif-1200", "--size 512x512 --frames 1200 -o out.gif"},
		{"apng-60", "--size 512x512 --frames 60 -o out.png"},
		{"apng-1200", "--size 512x512 --frames 1200 -o out.png"},
	} {
		b.Run(job[0], func(b *testing.B) {
			var peak float64
			b.ReportMetric(race(b, func() { peak = run(b, b.TempDir(), globe+" "+job[1]) })[0], "ms")
			b.ReportMetric(peak/1e6, "MB")
		})
	}
}
