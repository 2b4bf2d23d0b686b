package picture

import (
	"bytes"
	"context"
	"errors"
	"image"
	"os"
	"path/filepath"
	"testing"
)

func stripes(frame int, dst *image.NRGBA) error {
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		for x := dst.Rect.Min.X; x < dst.Rect.Max.X; x++ {
			copy(dst.Pix[dst.PixOffset(x, y):], []byte{byte(x), byte(y), byte(40 * frame), 255})
		}
	}
	return nil
}

func TestRawAndOtherFilesAreTheSameWhenWrittenAhead(t *testing.T) {
	for _, c := range []struct {
		path, file     string
		columns, ahead int // the strips that must be unfinished at once
	}{{"a.rgba", "a.rgba", 0, 3}, {"a.gif", "a.gif", 0, 3}, {"a%d.png", "a4.png", 0, 1}, {"a.png", "a.png", 2, 1}} {
		written := func(write func(Job) error) []byte {
			dir := t.TempDir()
			must(t, write(Job{Path: filepath.Join(dir, c.path), Area: image.Rect(0, 0, 20, 10), Frames: 6, SheetColumns: c.columns}))
			file, err := os.ReadFile(filepath.Join(dir, c.file))
			must(t, err)
			return file
		}
		unfinished, most := 0, 0
		got := written(func(job Job) error {
			return WriteAhead(context.Background(), job, func(frame int, dst *image.NRGBA) (func() error, error) {
				unfinished++
				most = max(most, unfinished)
				return func() error { unfinished--; return stripes(frame, dst) }, nil
			})
		})
		if !bytes.Equal(got, written(func(job Job) error { return Write(context.Background(), job, stripes) })) {
			t.Errorf("%s differs", c.path)
		}
		if unfinished != 0 || most < c.ahead {
			t.Errorf("%s: %d strips were unfinished at most, and %d at the end", c.path, most, unfinished)
		}
	}
}

func TestAStripThatFailsToFinishLeavesNoFile(t *testing.T) {
	dir, lost := t.TempDir(), errors.New("lost")
	job := Job{Path: filepath.Join(dir, "a.apng"), Area: image.Rect(0, 0, 4, 4), Frames: 6}
	err := WriteAhead(context.Background(), job, func(frame int, _ *image.NRGBA) (func() error, error) {
		return func() error { return map[int]error{5: lost}[frame] }, nil
	})
	if left, _ := os.ReadDir(dir); !errors.Is(err, lost) || len(left) > 0 {
		t.Errorf("got %v, and the files %v", err, left)
	}
}

func TestEveryStartedFrameIsFinishedOnceAndThoseBeforeAFailureAreKept(t *testing.T) {
	for _, job := range []Job{{Path: "f%02d.png"}, {Path: "a.apng"}, {Path: "sheet.png", SheetColumns: 20}} {
		for _, cancels := range []bool{false, true} {
			dir, lost, unfinished := t.TempDir(), errors.New("lost"), 0
			ctx, cancel := context.WithCancel(t.Context())
			job := job
			job.Path, job.Area, job.Frames = filepath.Join(dir, job.Path), image.Rect(0, 0, 4, 4), 40
			err := WriteAhead(ctx, job, func(frame int, _ *image.NRGBA) (func() error, error) {
				if frame == 12 && cancels {
					cancel()
				} else if frame == 12 {
					return nil, lost
				}
				unfinished++
				return func() error { unfinished--; return nil }, nil
			})
			cancel()
			if !errors.Is(err, map[bool]error{false: lost, true: context.Canceled}[cancels]) || unfinished != 0 {
				t.Errorf("%s: got %v, with %d frames unfinished", job.Path, err, unfinished)
			}
			if stills, _ := filepath.Glob(filepath.Join(dir, "f*.png")); filepath.Base(job.Path) == "f%02d.png" && !cancels && len(stills) != 12 {
				t.Errorf("%d stills were kept", len(stills))
			}
		}
	}
}
