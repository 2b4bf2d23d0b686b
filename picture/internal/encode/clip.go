// Package encode turns frames into the bytes of each format, drawing and compressing a strip at a time.
package encode

import (
	"cmp"
	"context"
	"image"
	"iter"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/terrella/terrella/internal/memory"
	"github.com/terrella/terrella/picture/internal/bitstream"
	"github.com/terrella/terrella/picture/internal/palette"
)

const (
	// encodeBytes is the size of a strip that is to be compressed: small enough to stay in cache and to share a
	// frame among the cores. It decides a file's bytes, so it must not depend on the machine.
	encodeBytes = 1 << 20
	// copyBytes is the size of a strip that is only passed on: a 1080p frame is then drawn in one call.
	copyBytes = 16 << 20
	// queueBytes caps the strips on their way to one file, however many cores there are.
	queueBytes = 48 << 20
	// StartedFrames is how many are started before the first is finished, where drawing does not wait.
	StartedFrames = 8
	// startedBytes caps those, if they are large.
	startedBytes = 128 << 20
	// rowMultiple makes strips out of whole JPEG blocks.
	rowMultiple = 16
)

// A Clip is the frames that go into one file. Its fields mean what those of picture.Job do.
type Clip struct {
	Start              func(frame int, dst *image.NRGBA) (finish func() error, err error)
	Area, Whole        image.Rectangle
	First, End, Frames int
	FPS                float64
	Opaque             bool
	DPI                int
	Palette            *palette.Palette // for a GIF, and a PNG that can index it; the other encoders ignore it
	Progress           *Progress
}

// A strip is some whole rows of one frame, with no gap between them.
type strip struct {
	image.NRGBA
	frame       int
	top, bottom bool   // it holds the frame's first row, or its last
	above       []byte // a copy of the row before its first, or nil at the top

	finish func() error // of drawing, or nil

	code     []byte           // the rows, encoded
	bits     bitstream.Writer // the same, where they need not end on a whole byte
	checksum uint32
	encoded  sync.WaitGroup
}

var spareStrips = sync.Pool{New: func() any { return new(strip) }}

// Draw starts a part of a frame and finishes it.
func (c Clip) Draw(frame int, dst *image.NRGBA) error {
	finish, err := c.Start(frame, dst)
	if err != nil || finish == nil {
		return err
	}
	return finish()
}

func (c Clip) frameBytes() int { return 4 * c.Area.Dx() * c.Area.Dy() }

func (c Clip) hasMemoryFor(frames int) bool {
	const withTheRest = 4 // the frames' codes, those being written, and garbage
	return memory.Check(int64(withTheRest*frames*c.frameBytes())) == nil
}

// stripRows is the height of a strip of about that many bytes.
func (c Clip) stripRows(bytes int) int {
	return min(c.Area.Dy(), max(1, bytes/(4*c.Area.Dx())/rowMultiple)*rowMultiple)
}

// stripsAhead is how many later strips are started before one is finished. It reaches the same rows of later frames,
// which the CPU draws together.
func (c Clip) stripsAhead(rows int) int {
	const least = 2 // which keeps a GPU busy
	frames := min(StartedFrames, c.End-c.First, startedBytes/c.frameBytes())
	for frames > 1 && !c.hasMemoryFor(frames) {
		frames /= 2
	}
	return max(least, (frames-1)*((c.Area.Dy()+rows-1)/rows))
}

// strips yields each strip's frame and bounds, in the order of a file.
func (c Clip) strips(rows int) iter.Seq2[int, image.Rectangle] {
	return func(yield func(int, image.Rectangle) bool) {
		for frame := c.First; frame < c.End; frame++ {
			for y := c.Area.Min.Y; y < c.Area.Max.Y; y += rows {
				if !yield(frame, image.Rect(c.Area.Min.X, y, c.Area.Max.X, min(y+rows, c.Area.Max.Y))) {
					return
				}
			}
		}
	}
}

// stream runs three stages at once: it draws strips one by one, encodes them side by side, and emits them in order.
func (c Clip) stream(ctx context.Context, rows int, encode func(*strip), emit func(*strip) error) error {
	stride := 4 * c.Area.Dx()
	queue := make(chan *strip, max(1, min(runtime.GOMAXPROCS(0), queueBytes/(rows*stride)-2)))
	stages, ctx := errgroup.WithContext(ctx)
	stages.Go(func() error {
		defer close(queue)
		var above []byte
		return c.drawStrips(ctx, rows, &spareStrips, func(s *strip) error {
			if s.above, above = above, nil; !s.bottom {
				above = slices.Clone(s.row(s.Rect.Dy() - 1))
			}
			if encode != nil {
				s.encoded.Go(func() { encode(s) })
			}
			select {
			case queue <- s:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
	})
	stages.Go(func() error {
		for s := range queue {
			s.encoded.Wait()
			if err := emit(s); err != nil {
				return err
			}
			c.Progress.add(len(s.Pix) / 4)
			spareStrips.Put(s)
		}
		return nil
	})
	return stages.Wait()
}

// drawStrips hands over each strip in order, once it has its pixels.
func (c Clip) drawStrips(ctx context.Context, rows int, spare *sync.Pool, drawn func(*strip) error) error {
	var started []*strip
	defer func() { // or the renderer would keep them
		for _, s := range started {
			if s.finish != nil {
				_ = s.finish()
			}
		}
	}()
	finishAllBut := func(newest int) error {
		for len(started) > newest || len(started) > 0 && started[0].finish == nil {
			s := started[0]
			started = started[1:]
			if s.finish != nil {
				if err := s.finish(); err != nil {
					return err
				}
			}
			if err := drawn(s); err != nil {
				return err
			}
		}
		return nil
	}
	stride, ahead := 4*c.Area.Dx(), c.stripsAhead(rows)
	for frame, rect := range c.strips(rows) {
		err := ctx.Err()
		if err != nil {
			return err
		}
		s := spare.Get().(*strip)
		s.NRGBA = image.NRGBA{Pix: resize(s.Pix, stride*rect.Dy()), Stride: stride, Rect: rect}
		s.frame, s.top, s.bottom = frame, rect.Min.Y == c.Area.Min.Y, rect.Max.Y == c.Area.Max.Y
		if s.finish, err = c.Start(frame, &s.NRGBA); err != nil {
			return cmp.Or(finishAllBut(0), err)
		}
		started = append(started, s)
		if err := finishAllBut(ahead); err != nil {
			return err
		}
	}
	return finishAllBut(0)
}

// row returns the strip's i-th row, counted from its own top.
func (s *strip) row(i int) []byte { return s.Pix[i*s.Stride:][:s.Stride] }

// resize returns n bytes of any value, in b's storage if it is large enough.
func resize(b []byte, n int) []byte { return slices.Grow(b[:0], n)[:n] }

// CopyPixels copies the pixels that two pictures share. image/draw would round the colours of translucent ones.
func CopyPixels(dst, src *image.NRGBA) {
	r := dst.Rect.Intersect(src.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		copy(dst.Pix[dst.PixOffset(r.Min.X, y):][:4*r.Dx()], src.Pix[src.PixOffset(r.Min.X, y):])
	}
}
