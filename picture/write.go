package picture

import (
	"bufio"
	"context"
	"image"
	"image/draw"
	"io"
	"os"

	"github.com/terrella/terrella/picture/internal/encode"
	"github.com/terrella/terrella/picture/internal/outfile"
)

// Write carries out a job. Each file appears whole or not at all. Errors from draw and ctx come back unchanged.
func Write(ctx context.Context, job Job, draw Draw) error {
	return WriteAhead(ctx, job, func(frame int, dst *image.NRGBA) (func() error, error) { return nil, draw(frame, dst) })
}

// WriteAhead is Write for a device that draws by itself, such as a GPU, or that draws several frames together, as the
// CPU does. It starts up to eight frames before it finishes the first.
func WriteAhead(ctx context.Context, job Job, start Start) error {
	job = job.withDefaults()
	if err := job.Check(); err != nil {
		return err
	}
	format, _ := job.encoding()
	c := encode.Clip{
		Start: start, Area: job.Area, Whole: job.Whole.Union(job.Area), Opaque: job.Opaque,
		First: job.First, End: job.End, Frames: job.Frames, FPS: job.FPS, DPI: job.DPI,
	}
	progress := encode.StartProgress(job.Progress, float64(job.size().X)*float64(job.size().Y)*float64(job.pictures()))
	defer progress.Stop()
	c, err := job.withPalette(ctx, format, c)
	if err != nil {
		return err
	}
	if job.isSheet() {
		c = job.sheet().of(c)
	}
	c.Progress = progress

	if names, numbered := job.numbering(); numbered {
		return c.Stills(ctx, func(ctx context.Context, still encode.Clip) error {
			return outfile.Write(ctx, names.path(still.First), nil, func(f *outfile.File) error { return writeClip(ctx, f, format, still) })
		})
	}
	if job.hasAtlas() {
		return writeWithAtlas(ctx, job, format, c)
	}
	return outfile.Write(ctx, job.Path, job.Stdout, func(f *outfile.File) error { return writeClip(ctx, f, format, c) })
}

// WriteFile makes a file of what write gives it, whole or not at all. The path "-" is standard output.
func WriteFile(path string, write func(io.Writer) error) error {
	return outfile.Write(context.Background(), path, os.Stdout, func(f *outfile.File) error {
		w := bufio.NewWriter(f)
		if err := write(w); err != nil {
			return err
		}
		return w.Flush()
	})
}

// Save writes one still with 8 bits a channel, in the format that the path's extension names.
func Save(path string, img image.Image) error {
	job := Job{Path: path, Area: img.Bounds(), literal: true}
	if known, ok := img.(interface{ Opaque() bool }); ok {
		job.Opaque = known.Opaque()
	}
	return Write(context.Background(), job, func(_ int, dst *image.NRGBA) error {
		if straight, ok := img.(*image.NRGBA); ok {
			encode.CopyPixels(dst, straight)
		} else {
			draw.Draw(dst, dst.Rect, img, dst.Rect.Min, draw.Src)
		}
		return nil
	})
}

func writeClip(ctx context.Context, f *outfile.File, format Format, c encode.Clip) error {
	switch format {
	case PNG, APNG:
		return encode.PNG(ctx, f, c, format == APNG)
	case JPEG:
		return encode.JPEG(ctx, f, c)
	case WebP:
		return encode.WebP(ctx, f, c)
	case TIFF:
		return f.Seekable(func(dst *os.File) error { return encode.TIFF(ctx, dst, f.Path(), c) })
	case GIF:
		return encode.GIF(ctx, f, c)
	case MP4, WebM:
		// ffmpeg needs a file with a name, which a crash would leave behind. A renderer takes its memory on the first call.
		if err := c.Draw(c.First, image.NewNRGBA(image.Rectangle{c.Area.Min, c.Area.Min.Add(image.Pt(1, 1))})); err != nil {
			return err
		}
		return f.Named(func(dst *os.File) error {
			return encode.Video(ctx, dst, f.Path(), encode.Container(format.String()), c)
		})
	default:
		return encode.Raw(ctx, f, c)
	}
}
