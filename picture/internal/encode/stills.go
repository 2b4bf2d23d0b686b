package encode

import (
	"cmp"
	"context"
	"image"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"
)

// Stills hands each frame to write as a clip of its own. A small frame is too few strips to keep the cores busy, so those
// are drawn whole and in order, and several are written at once.
func (c Clip) Stills(ctx context.Context, write func(context.Context, Clip) error) error {
	atOnce := 1 + min(runtime.GOMAXPROCS(0), queueBytes/2/c.frameBytes())
	if c.frameBytes() > copyBytes || !c.hasMemoryFor(atOnce) {
		for still := c; still.First < c.End; still.First++ {
			still.End = still.First + 1
			if err := write(ctx, still); err != nil {
				return err
			}
		}
		return nil
	}
	files, ctx := errgroup.WithContext(ctx)
	files.SetLimit(atOnce)
	spareFrames := &sync.Pool{New: spareStrips.New}
	err := c.drawStrips(ctx, c.Area.Dy(), spareFrames, func(drawn *strip) error {
		still := c
		still.First, still.End = drawn.frame, drawn.frame+1
		still.Start = func(_ int, dst *image.NRGBA) (func() error, error) {
			CopyPixels(dst, &drawn.NRGBA)
			return nil, nil
		}
		files.Go(func() error {
			defer spareFrames.Put(drawn)
			return write(ctx, still)
		})
		return nil
	})
	return cmp.Or(files.Wait(), err)
}
