package texels

import (
	"image"
	"slices"
	"sync"
	"time"
)

// backlog is the tiles of one texture that the last frame went without.
type backlog struct {
	mu         sync.Mutex
	queue      []tileKey
	reading    *Reading
	readers    int
	standIns   map[tileKey]standIn
	restsUntil time.Time // after an error, so that a spinning view does not ask a failing server on every frame
}

// standIn is a coarser tile, enlarged.
type standIn struct {
	Tile
	from tileKey
}

// standIn fills slots with what there is, and has their own tiles read in the background.
func (r *Reading) standIn(missing []slot) {
	byTexture := map[*Texture][]slot{}
	for _, s := range missing {
		byTexture[s.of] = append(byTexture[s.of], s)
	}
	for t, slots := range byTexture {
		t.stream.backlog.replace(slots, r)
	}
}

// replace forgets what earlier frames lacked, since the view has moved on.
func (b *backlog) replace(missing []slot, r *Reading) {
	// A tile with no ancestor this near gets one first, which costs a 64th as much.
	const near = 3
	b.mu.Lock()
	defer b.mu.Unlock()
	var first, then []tileKey
	standIns, kept := make([]standIn, len(missing)), b.standIns
	inBands(TileSide*TileSide, len(missing), func(start, end int) {
		for i := start; i < end; i++ {
			standIns[i] = standInFor(missing[i].tileKey, kept[missing[i].tileKey])
		}
	})
	b.standIns = map[tileKey]standIn{}
	for i, s := range missing {
		standIns[i].isStandIn = true
		*s.tile, b.standIns[s.tileKey], then = standIns[i].Tile, standIns[i], append(then, s.tileKey)
		ancestor := s.ancestor(min(near, len(s.of.Levels)-1-s.level))
		if from := standIns[i].from; (from.of == nil || from.level > ancestor.level) && !slices.Contains(first, ancestor) {
			first = append(first, ancestor)
		}
	}
	b.queue, b.reading = slices.Concat(first, then), r
	for ; b.readers < min(readers(), len(b.queue)) && time.Now().After(b.restsUntil); b.readers++ {
		go b.work()
	}
}

func (b *backlog) work() {
	for key, r := b.next(); r != nil; key, r = b.next() {
		_, err := cache.get(r.context(), key)
		if r.context().Err() == nil {
			if err != nil {
				b.rest()
			}
			r.Arrived(err)
		}
	}
}

func (b *backlog) rest() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.restsUntil = time.Now().Add(2 * time.Second)
}

func (b *backlog) next() (key tileKey, r *Reading) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.queue) == 0 {
		if b.readers--; b.readers == 0 {
			b.standIns = nil
		}
		return key, nil
	}
	key, b.queue = b.queue[0], b.queue[1:]
	return key, b.reading
}

func (k tileKey) ancestor(generations int) tileKey {
	return tileKey{k.of, k.level + generations, image.Pt(k.at.X>>generations, k.at.Y>>generations)}
}

// standInFor enlarges the nearest ancestor that has arrived, unless the last stand-in came from it. With none, it is blank.
func standInFor(key tileKey, last standIn) standIn {
	for generations := 1; key.level+generations < len(key.of.Levels); generations++ {
		from := key.ancestor(generations)
		switch m, found := cache.peek(from); {
		case from == last.from:
			return last
		case found:
			return standIn{enlargedTile(m.Unpacked(), from, key), from}
		}
	}
	return standIn{Tile: blank()}
}

var blank = sync.OnceValue(func() Tile { return newTile(image.Pt(TileSide, TileSide)) })

// enlargedTile repeats texels. That is quick, and blocks that are about to go do no harm.
func enlargedTile(tile Tile, from, to tileKey) Tile {
	bounds, corner, shift := to.bounds(), from.bounds().Min, from.level-to.level
	large := newTile(bounds.Size())
	for y := range bounds.Dy() {
		row, source := large.Row(y)[:large.Stride], tile.Row((bounds.Min.Y+y)>>shift-corner.Y)
		if y > 0 && (bounds.Min.Y+y)&(1<<shift-1) != 0 {
			copy(row, large.Row(y-1))
			continue
		}
		for x := range row {
			row[x] = source[(bounds.Min.X+x)>>shift-corner.X]
		}
	}
	return large
}
