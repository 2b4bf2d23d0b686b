//go:build linux

package benchmarks

import (
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/terrella/terrella/cpu"
	"github.com/terrella/terrella/picture"
	"github.com/terrella/terrella/scene"
)

// Whole processes, from a COG to a 1080p view of it. Larger maps have ten and twenty-eight times the pixels. Every
// view is from far enough for the smallest map to have all the detail that it shows. Both tools write their pixels
// uncompressed.
func BenchmarkWindowsView(b *testing.B) {
	maps := []string{repeatingCOG(b, 32768), repeatingCOG(b, 103680), repeatingCOG(b, 172800)}
	for _, radius := range []float64{486, 1200, 2600} {
		b.Run(fmt.Sprint("radius-", radius), func(b *testing.B) {
			const earth = 6378137
			x, y := 960*earth/radius, 540*earth/radius
			lines := []string{fmt.Sprintf("gdalwarp -q -overwrite -multi -wo NUM_THREADS=ALL_CPUS -r bilinear -t_srs ortho.prj -te %f %f %f %f -ts 1920 1080 %s theirs.tif", -x, -y, x, y, maps[0])}
			for _, path := range maps {
				lines = append(lines, viewOf(path, radius))
			}
			dir := b.TempDir()
			if err := os.WriteFile(filepath.Join(dir, "ortho.prj"), fmt.Appendf(nil, "+proj=ortho +lat_0=28 +lon_0=87 +R=%d", earth), 0o600); err != nil {
				b.Fatal(err)
			}
			costs := raceCommands(b, dir, lines...)
			theirs, ours := costs[0], costs[1]
			b.ReportMetric(ours.ms, "ms")
			b.ReportMetric(ours.mb, "MB")
			b.ReportMetric(theirs.ms/ours.ms, "x-gdalwarp")
			b.ReportMetric(theirs.cpuMS/ours.cpuMS, "x-gdalwarp-cpu")
			for i, name := range []string{"10x", "172800"} {
				b.ReportMetric(costs[2+i].ms/ours.ms, name+"-time")
				b.ReportMetric(costs[2+i].cpuMS/ours.cpuMS, name+"-cpu")
				b.ReportMetric(costs[2+i].mb/ours.mb, name+"-memory")
			}
		})
	}
}

func viewOf(path string, radius float64) string {
	return fmt.Sprintf("terrella render %s --backend cpu --unlit --size 1080p --at 28,87 --radius %g --format rgba -o ours.rgba", path, radius)
}

// A view costs up to twice as much as one that is a little further off, if it needs the next level. Each map has those steps
// at other radii, so this adds up views that are spread evenly over one doubling, from the whole globe on.
func BenchmarkWindowsViewsOverAnOctave(b *testing.B) {
	const views = 8
	var lines []string
	for _, width := range []int{32768, 103680, 172800} {
		path := repeatingCOG(b, width)
		for i := range views {
			lines = append(lines, viewOf(path, 486*math.Exp2(float64(i)/views)))
		}
	}
	costs := raceCommands(b, b.TempDir(), lines...)
	for m, name := range []string{"10x", "172800"} {
		var ms, mb [2]float64
		least, most := math.Inf(1), 0.0
		for i, small := range costs[:views] {
			large := costs[(1+m)*views+i]
			ms, mb = [2]float64{ms[0] + small.ms, ms[1] + large.ms}, [2]float64{mb[0] + small.mb, mb[1] + large.mb}
			least, most = min(least, large.ms/small.ms), max(most, large.ms/small.ms)
		}
		b.ReportMetric(ms[1]/ms[0], name+"-time")
		b.ReportMetric(mb[1]/mb[0], name+"-memory")
		b.ReportMetric(least, name+"-least-time")
		b.ReportMetric(most, name+"-most-time")
	}
}

// Whole processes that fly down to the finest level of the largest map, and then over a little of it, right round or over a pole.
func BenchmarkWindowsFlightMemory(b *testing.B) {
	flight := "terrella render " + repeatingCOG(b, 172800) + " --backend cpu --size 1080p --format rgba -o - --at 10,60 --distance 4 --fov 60 --to at=28,87,distance=1.03"
	costs := raceCommands(b, b.TempDir(), flight+" --frames 120", flight+" --to at=28,-150 --to at=28,-30 --to at=28,87 --frames 480",
		flight+" --to at=88,0,tilt=50 --to at=50,-100 --frames 240")
	b.ReportMetric(costs[0].mb, "MB-short")
	b.ReportMetric(costs[1].mb, "MB-long")
	b.ReportMetric(costs[2].mb, "MB-polar")
}

// A tour of the built-in Earth, with all five layers, by day and by night.
func BenchmarkWindowsFlightMemoryOfEarth(b *testing.B) {
	b.ReportMetric(raceCommands(b, b.TempDir(), "terrella render --backend cpu --size 1080p --time 2024-06-21T12:00Z --at London --altitude 3000 "+
		"--to at=Tokyo,altitude=1500,tilt=45 --to at=Sydney,altitude=800 --to at=Santiago,altitude=2500,tilt=20 "+
		"--to at=Anchorage,altitude=600,tilt=60 --to at=Nairobi,altitude=2000 --frames 600 --format rgba -o -")[0].mb, "MB")
}

// The frames of a ten-second flight down to a map's finest level, read as it goes or held in memory beforehand.
func BenchmarkWindowsFlightTime(b *testing.B) {
	const frames, width = 300, 16384
	renderer, err := cpu.New(cpu.Options{})
	if err != nil {
		b.Fatal(err)
	}
	path, dst := repeatingCOG(b, width), image.NewNRGBA(image.Rect(0, 0, 1920, 1080))
	var cpuMS [2]float64
	fly := func(m *scene.Map, spent *float64) {
		began, s := ownCPU(), scene.New(scene.Sphere, m)
		s.Size, s.FOV = dst.Rect.Max, 60
		for frame := range frames {
			share := float64(frame) / (frames - 1)
			s.Lat, s.Lon, s.Distance = 10+18*share, 60+27*share, 1+3*math.Pow(0.1, share)
			if err := renderer.Render(dst, s); err != nil {
				b.Fatal(err)
			}
		}
		*spent = ownCPU() - began
	}
	held := readMap(b, path)
	ms := race(b, func() { fly(held, &cpuMS[0]) }, func() {
		m, err := picture.Reader{}.OpenMap(b.Context(), path, picture.MapOptions{})
		if err != nil {
			b.Fatal(err)
		}
		defer m.Close()
		fly(scene.NewWindowedMap(m), &cpuMS[1])
	})
	b.ReportMetric(ms[1]/frames, "ms/frame")
	b.ReportMetric(ms[1]/ms[0], "time/held")
	b.ReportMetric(cpuMS[1]/cpuMS[0], "cpu/held")
}
