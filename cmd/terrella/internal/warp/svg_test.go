package warp

import (
	"encoding/xml"
	"fmt"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/terrella/terrella/scene"
)

// The page is a square of cells, each this many CSS pixels a side.
const cellSide, cellsAcross = 260, 6

// A cell is a printed document, with its clock stopped.
type cell struct {
	name    string
	body    *scene.Scene
	turns   image.Point // of its ruler
	seconds float64
	corner  image.Point
}

// The documents are pasted as printed into one page on disk. At 0.4 s and 3.1 s the texture has scrolled by a
// fraction of a pixel. A ruler of one turn is too coarse in 8 bits; those of four and five agree in one place only.
func TestSVGSpinsTheBody(t *testing.T) {
	t.Chdir(t.TempDir())
	var cells []cell
	page := `<!doctype html><meta charset="utf-8"><script>onload = () => document.querySelectorAll("div > svg").forEach(svg => {
		svg.pauseAnimations();
		svg.setCurrentTime(svg.parentNode.dataset.seconds);
	})</script>`
	for _, turns := range []image.Point{{4, 0}, {5, 0}, {0, 4}, {0, 5}} {
		texture := fmt.Sprint(awkwardName, turns)
		writeRuler(t, texture, image.Pt(512, 256), turns)
		for name, s := range bodies() {
			for _, seconds := range []float64{0, 0.4, 3.1} {
				document := bake(t, Job{Scene: s, Format: Displace, Path: fmt.Sprint(len(cells)), Texture: texture})
				if err := xml.Unmarshal([]byte(document), new(struct{})); err != nil {
					t.Fatalf("%s is no XML: %v", name, err)
				}
				corner := image.Pt(len(cells)%cellsAcross, len(cells)/cellsAcross).Mul(cellSide)
				cells = append(cells, cell{name, s, turns, seconds, corner})
				page += fmt.Sprintf(`<div style="position:absolute;left:%dpx;top:%dpx" data-seconds="%g">%s</div>`, corner.X, corner.Y, seconds, document)
			}
		}
	}
	for _, density := range []int{1, 2} {
		screen, worst := screenshot(t, "page.html", page, density), 0.0
		for _, c := range cells {
			worst = max(worst, c.check(t, screen, density))
		}
		t.Logf("density %d: the worst error is %.2f steps", density, worst)
	}
}

// A window clips differently from a page. The clock runs here, so only alpha is known.
func TestSVGHasNoHolesAsAFileOfItsOwn(t *testing.T) {
	t.Chdir(t.TempDir())
	writeRuler(t, awkwardName, image.Pt(512, 256), image.Point{})
	s := bodies()["north"]
	screen := screenshot(t, "globe.svg", bake(t, Job{Scene: s, Format: Displace, Path: "globe.png", Texture: awkwardName}), 1)
	eachPixel(s, func(p image.Point, want sample) {
		if got := screen.NRGBAAt(p.X, p.Y).A; math.Abs(float64(got)-255*want.coverage) > 1 {
			t.Fatalf("pixel %v: alpha is %d, want %.1f", p, got, 255*want.coverage)
		}
	})
}

// check holds every dot's alpha to the coverage and its source to one step, and returns the worst error in steps.
func (c cell) check(t *testing.T, screen *image.NRGBA, density int) (worst float64) {
	t.Helper()
	size := c.body.Size
	step := 2 * float64(max(size.X, size.Y)) / 255
	pixelsPerTurn := float64(size.X*min(c.turns.X, 1)+size.Y*min(c.turns.Y, 1)) / float64(c.turns.X+c.turns.Y)
	eachPixel(c.body, func(p image.Point, want sample) {
		wantPhase := float64(c.turns.X)*(want.u-c.seconds/secondsPerTurn) + float64(c.turns.Y)*want.v
		for i := range density * density {
			dot := p.Add(c.corner).Mul(density).Add(image.Pt(i%density, i/density))
			got, steps := screen.NRGBAAt(dot.X, dot.Y), 0.0
			if got.A >= 64 { // below this, premultiplying leaves the ruler too few levels to read
				phase, _ := readRuler(got)
				steps = math.Abs(math.Remainder(phase-wantPhase, 1)) * pixelsPerTurn / step
			}
			if worst = max(worst, steps); steps > 1 || math.Abs(float64(got.A)-255*want.coverage) > 1 {
				t.Fatalf("%s at %g s with ruler %v, density %d, pixel %v: off by %.2f steps; alpha is %d, want %.1f",
					c.name, c.seconds, c.turns, density, p, steps, got.A, 255*want.coverage)
			}
		}
	})
	return worst
}

// screenshot saves a document and shows it on a transparent screen, with so many dots to a CSS pixel.
func screenshot(t *testing.T, name, document string, density int) *image.NRGBA {
	t.Helper()
	path, _ := filepath.Abs(name)
	if err := os.WriteFile(path, []byte(document), 0o644); err != nil {
		t.Fatal(err)
	}
	arguments := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(), "--default-background-color=00000000",
		fmt.Sprint("--force-device-scale-factor=", density), fmt.Sprintf("--window-size=%d,%d", cellsAcross*cellSide, (cellsAcross+1)*cellSide),
		"--screenshot=" + path + ".png", path,
	}
	if os.Geteuid() == 0 { // Chromium will not start as root otherwise
		arguments = append(arguments, "--no-sandbox")
	}
	browser := "chromium"
	if _, err := exec.LookPath(browser); err != nil {
		browser = "chromium-browser" // Ubuntu's name
	}
	run(t, browser, arguments...)
	return readPNG[*image.NRGBA](t, path+".png")
}
