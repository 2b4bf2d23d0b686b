//go:build linux

package benchmarks

import (
	"path/filepath"
	"testing"
)

// release is the commit that we measure our own progress against.
const release = "fdb9020"

// withRelease returns a folder that has its program, as "released".
func withRelease(b *testing.B) string {
	dir := b.TempDir()
	run(b, "../../../..", "git archive -o "+filepath.Join(dir, "source.tar")+" "+release)
	run(b, dir, "tar -xf source.tar")
	run(b, dir, "go build -buildvcs=false -o released ./cmd/terrella")
	return dir
}

// Whole processes that draw the built-in Earth or a user's map, against those of the release.
func BenchmarkRelease(b *testing.B) {
	dir := withRelease(b)
	both := func(arguments ...string) (lines []string) {
		for _, a := range arguments {
			lines = append(lines, "terrella render "+a, "./released render "+a)
		}
		return lines
	}

	// Some jobs show far more of Earth's maps than the release had, so they are also timed with its own.
	const (
		flight  = "--size 1080p --at 51.5,0 --distance 1.47 --to at=35.7,139.7,distance=1.235,tilt=45 --frames 120 --format rgba -o -" // London to Tokyo
		oldMaps = "scene/earth/day.jpg --water scene/earth/water.png --clouds scene/earth/clouds.jpg --night scene/earth/night.jpg " +
			"--height scene/earth/height.png --atmosphere 1 "
	)
	for _, still := range [][2]string{
		{"still", "-o earth.png"}, {"still-128", "--size 128x128 -o earth.png"}, {"still-4k", "--size 4k -o earth.png"},
		{"still-8k", "--size 8k -o earth.png"}, {"still-8k-old-maps", oldMaps + "--size 8k -o earth.png"},
		{"own-jpeg", earth2k + " -o own.png"}, {"own-tiff", enlargedEarth(b, 8192, ".tif") + " -o own.png"},
		{"gif", "--size 512 -o spin.gif"}, {"mp4", "--size 1080p -o spin.mp4"},
		{"flight", flight}, {"flight-old-maps", oldMaps + flight},
		{"dive", "--size 1080p --at Cairo --altitude 20000 --to altitude=800 --frames 120 --format rgba -o -"},
		{"low-orbit", "--size 1080p --at Rome --altitude 420 --tilt 60 --to at=Athens --frames 120 --format rgba -o -"},
	} {
		b.Run(still[0], func(b *testing.B) {
			costs := raceCommands(b, dir, both(still[1])...)
			b.ReportMetric(costs[0].ms, "ms")
			b.ReportMetric(costs[1].ms/costs[0].ms, "x-release")
			b.ReportMetric(costs[1].cpuMS/costs[0].cpuMS, "x-release-cpu")
		})
	}

	// The time of one turn is taken off that of two, which leaves 120 frames without the start-up or any decoding.
	for name, flags := range map[string]string{"spin": "", "spin-shadows": "--shadows "} {
		b.Run(name, func(b *testing.B) {
			spin := flags + "--backend cpu --size 1920x1080 --format rgba -o - "
			c := raceCommands(b, dir, both(spin+"--spin 720 --frames 240", spin+"--frames 120")...)
			b.ReportMetric((c[0].ms-c[2].ms)/120, "ms/frame")
			b.ReportMetric((c[1].ms-c[3].ms)/(c[0].ms-c[2].ms), "x-release")
		})
	}
}
