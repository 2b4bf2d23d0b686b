package picture

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"time"

	"github.com/terrella/terrella/internal/address"
	"github.com/terrella/terrella/internal/folder"
	"github.com/terrella/terrella/internal/gdal"
	"github.com/terrella/terrella/internal/machine"
	"github.com/terrella/terrella/internal/memory"
	"github.com/terrella/terrella/picture/internal/decode"
	"github.com/terrella/terrella/picture/internal/remote"
)

// Progress is how far some long work on a file has come, which the file's form made necessary.
type Progress struct {
	Name        string // of the file, without any keys
	Advice      string // what is being done, and how to avoid it next time
	Done, Total int64  // a Total of -1 is not known. The work may stop early, if a frame needs no more.
}

func (r Reader) progress(name, advice string) func(done, total int64) {
	return func(done, total int64) {
		if r.Progress != nil {
			r.Progress(Progress{address.Shown(name), advice, done, total})
		}
	}
}

// An input is an open file, here or on a server, that can be read anywhere.
type input struct {
	io.Closer
	reader      func(context.Context) *io.SectionReader
	isRemote    bool
	isConverted bool // it is GDAL's copy of the file
}

func (r Reader) network() (*remote.Client, error) {
	if r.Client == nil {
		return nil, errors.New("is a URL, and this program has given no http.Client to fetch those with")
	}
	return remote.New(r.Client, r.Cache), nil
}

// openInput returns ErrWhole for a pipe, a folder and the like.
func (r Reader) openInput(ctx context.Context, name string) (input, error) {
	if address.IsURL(name) {
		client, err := r.network()
		if err != nil {
			return input{}, err
		}
		file, err := client.Open(ctx, name, r.progress(name, "downloading all of it, since its server ignores ranges"))
		if errors.Is(err, remote.ErrMissing) {
			err = fmt.Errorf("%w; check the address", err)
		} else if err == nil {
			if err = checkReadsRemotely(file.Reader(ctx)); err != nil {
				_ = file.Close() // which was only read
			}
		}
		return input{file, file.Reader, true, false}, err
	}
	info, err := folder.Stat(r.Files, name)
	if err != nil {
		return input{}, err
	} else if !info.Mode().IsRegular() {
		return input{}, ErrWhole
	}
	file, err := folder.Open(r.Files, name)
	if err != nil {
		return input{}, err
	}
	anywhere, ok := file.(io.ReaderAt)
	if !ok { // as in a ZIP archive
		defer file.Close()
		held, err := hold(file, info.Size())
		anywhere = held
		if err != nil {
			return input{}, err
		}
	}
	return input{file, func(context.Context) *io.SectionReader { return io.NewSectionReader(anywhere, 0, info.Size()) }, false, false}, nil
}

// checkReadsRemotely refuses the maps that only GDAL reads, since that is kept from the network.
func checkReadsRemotely(file io.Reader) error {
	head, _ := io.ReadAll(io.LimitReader(file, 4096)) // a failure comes again when it is read
	switch format := gdal.FormatOf(download{bytes.NewReader(head), "head"}, "head"); format {
	case gdal.NetCDF, gdal.HDF5, gdal.HDF4, gdal.GRIB, gdal.ASCIIGrid, gdal.JPEG2000, gdal.MBTiles, gdal.GeoPackage:
		return fmt.Errorf("is %v, which is not read from a URL; download the file", format)
	default:
		return nil
	}
}

func hold(file io.Reader, size int64) (*bytes.Reader, error) {
	if err := memory.Check(size); err != nil {
		return nil, machine.Unavailable("holding it %w; save it as a file of its own", err)
	}
	data := make([]byte, size)
	_, err := io.ReadFull(file, data)
	return bytes.NewReader(data), err
}

// whole says where a decoder finds a file. One from a server is downloaded first.
func (r Reader) whole(ctx context.Context, name string) (fs.FS, string, error) {
	shown := address.Shown(name)
	if address.IsTemplate(name) {
		return nil, "", decode.Named(shown, errors.New("is a set of tiles, which can be the map, an overlay or the heights of a globe or a flat map"))
	} else if !address.IsURL(name) {
		return r.Files, name, nil
	}
	in, err := r.openInput(ctx, name)
	if err != nil {
		return nil, "", decode.Named(shown, err)
	}
	defer in.Close()
	file := in.reader(ctx)
	held, err := hold(file, file.Size())
	return download{held, path.Clean(shown)}, shown, decode.Named(shown, err)
}

// A download is a file system of one file, so it has no sidecars. It is that file and its description too.
type download struct {
	*bytes.Reader
	name string
}

func (d download) Open(name string) (fs.File, error) {
	if name != d.name {
		return nil, fs.ErrNotExist
	}
	return d, nil
}

func (d download) Stat() (fs.FileInfo, error) { return d, nil }
func (d download) Close() error               { return nil }
func (d download) Name() string               { return d.name }
func (d download) Mode() fs.FileMode          { return 0o400 }
func (d download) ModTime() time.Time         { return time.Time{} }
func (d download) IsDir() bool                { return false }
func (d download) Sys() any                   { return nil }
