package globe

import (
	"cmp"
	"image"
	"slices"
	"sync"

	"github.com/terrella/terrella/internal/geometry"
	"github.com/terrella/terrella/internal/machine"
	"github.com/terrella/terrella/internal/memory"
	"github.com/terrella/terrella/picture"
	"github.com/terrella/terrella/scene"
)

// heldPixels bounds the frames of one file that are kept as maps, at about 10 bytes a pixel. A large sheet asks for each
// frame of a row several times.
const heldPixels = 16 << 20

// footage is the open files that a scene was made from, by path. Any of them may be an animation.
type footage map[string]*reel

// A reel turns one file's frames into maps.
type reel struct {
	*picture.Animation
	loaded image.Image // the first frame, where its file puts it
	first  *scene.Map
	bounds *Bounds     // or nil
	held   []heldFrame // the last used comes last
}

type heldFrame struct {
	index int
	*scene.Map
}

// openAll decodes files side by side, each once.
func openAll(reader picture.Reader, paths []string) (footage, error) {
	if len(paths) > 0 {
		memory.CollectNearTheLimit()
	}
	opens := map[string]func() (*reel, error){}
	for _, path := range paths {
		if opens[path] == nil {
			open := sync.OnceValues(func() (*reel, error) { return openReel(reader, path) })
			opens[path] = open
			go open() //nolint:errcheck // the loop below gets the same results
		}
	}
	all := footage{}
	for _, path := range paths {
		r, err := opens[path]()
		if err != nil {
			all.close()
			return nil, err
		}
		all[path] = r
	}
	return all, nil
}

func openReel(reader picture.Reader, path string) (*reel, error) {
	file, err := reader.Open(path)
	if err != nil {
		return nil, err
	}
	img, err := file.Frame(0)
	if err != nil {
		file.Close()
		return nil, err
	}
	return &reel{Animation: file, loaded: img, first: scene.NewMap(img)}, nil
}

// close lets go of the files. The scene stays valid.
func (f footage) close() {
	for _, r := range f {
		r.Close()
	}
}

// pace is the length and the mean rate of the animation with the most frames. Without one, frames is 1.
func (f footage) pace() (frames int, fps float64) {
	frames = 1
	for _, r := range f {
		if r.Len() > 1 && cmp.Or(cmp.Compare(r.Len(), frames), cmp.Compare(r.FPS(), fps)) > 0 {
			frames, fps = r.Len(), r.FPS()
		}
	}
	return frames, fps
}

// play swaps the first frames in s for those that pick gives the numbers of. Calls must not overlap.
func (f footage) play(s *scene.Scene, pick func(*picture.Animation) int) error {
	for _, r := range f {
		m, err := r.frame(pick(r.Animation))
		if err != nil {
			return err
		}
		swapMaps(s, r.first, m)
	}
	return nil
}

func swapMaps(s *scene.Scene, old, with *scene.Map) {
	for _, layer := range layersOf(s) {
		if *layer == old {
			*layer = with
		}
	}
}

// checkMemory refuses a scene whose files have been read, but whose textures cannot fit beside them.
func (f footage) checkMemory(s *scene.Scene) error {
	bytes, thirdsPerPixel := int64(0), int64(16) // a pyramid of 4-byte texels
	if geometry.Of(s.Shape).Traits().Pixels {
		thirdsPerPixel = 12 // which may need only its base
	}
	for _, r := range f {
		for _, layer := range layersOf(s) {
			if size := r.first.Size(); *layer == r.first {
				bytes += int64(size.X) * int64(size.Y) * thirdsPerPixel / 3
			}
		}
	}
	if err := memory.Check(bytes); err != nil {
		return machine.Unavailable("drawing the maps %w; scale them down, or allow more memory", err)
	}
	return nil
}

func layersOf(s *scene.Scene) []**scene.Map {
	layers := []**scene.Map{&s.Map, &s.Height, &s.Normal, &s.Night, &s.Clouds, &s.Water, &s.Rings, &s.Overlay, &s.Backdrop}
	for i := range s.Overlays {
		layers = append(layers, &s.Overlays[i].Map)
	}
	return layers
}

func (r *reel) frame(index int) (*scene.Map, error) {
	if index == 0 {
		return r.first, nil
	}
	wanted := heldFrame{index: index}
	if i := slices.IndexFunc(r.held, func(h heldFrame) bool { return h.index == index }); i >= 0 {
		wanted = r.held[i]
		r.held = slices.Delete(r.held, i, i+1)
	} else {
		img, err := r.Frame(index)
		if err != nil {
			return nil, err
		}
		wanted.Map = r.bounds.lay(img)
	}
	const overhead = 1 << 16 // pixels' worth, so that tiny frames cannot pile up either
	size := r.first.Size()
	if len(r.held) > heldPixels/(size.X*size.Y+overhead) {
		r.held = slices.Delete(r.held, 0, 1)
	}
	r.held = append(r.held, wanted)
	return wanted.Map, nil
}
