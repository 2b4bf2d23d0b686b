package texels

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
)

// cache keeps the tiles of all streamed maps that were used last. A frame holds on to its own, so any may be dropped.
var cache = tileCache{entries: map[tileKey]*entry{}, budget: leastBudget}

// The cache's budget is so many bytes, or so many times those of the last frame, if that is more.
const (
	leastBudget = 80 << 20
	framesKept  = 1.25
)

type tileCache struct {
	mu           sync.Mutex
	entries      map[tileKey]*entry
	clock        int64
	size, budget int
}

type entry struct {
	made
	ready  chan struct{} // closed once made or err is set
	err    error
	gaveUp bool // its maker's context ended, which says nothing of the tile
	size   int  // in bytes; 0 until it is ready
	usedAt int64
}

// peek returns a tile if it is there.
func (c *tileCache) peek(key tileKey) (made, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.entries[key]
	if e == nil || e.size == 0 {
		return made{}, false
	}
	c.touch(e)
	c.weigh(e) // it may have been unpacked
	return e.made, true
}

func (c *tileCache) touch(e *entry) { c.clock, e.usedAt = c.clock+1, c.clock }

// get returns a tile, which it makes or waits for if need be.
func (c *tileCache) get(ctx context.Context, key tileKey) (made, error) {
	for ctx.Err() == nil {
		e, isNew := c.claim(key)
		if isNew {
			e.made, e.err = key.of.stream.make(ctx, key)
			e.gaveUp = e.err != nil && ctx.Err() != nil
			c.settle(key, e)
		}
		select {
		case <-e.ready:
			if !e.gaveUp {
				return e.made, e.err
			}
		case <-ctx.Done():
		}
	}
	return made{}, context.Cause(ctx)
}

func (c *tileCache) claim(key tileKey) (e *entry, isNew bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e = c.entries[key]; e == nil {
		e, isNew = &entry{ready: make(chan struct{})}, true
		c.entries[key] = e
	}
	c.touch(e)
	return e, isNew
}

// settle keeps a new entry, unless it failed: the next frame then tries again.
func (c *tileCache) settle(key tileKey, e *entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer close(e.ready)
	if e.err != nil {
		delete(c.entries, key)
		return
	}
	if c.weigh(e); c.size > c.budget {
		c.shrinkTo(c.budget / 8 * 7)
	}
}

func (c *tileCache) weigh(e *entry) {
	const overhead = 4 << 10 // so that tiles which share their texels cannot pile up
	size := overhead + e.bytes()
	c.size, e.size = c.size+size-e.size, size
}

func (c *tileCache) shrinkTo(size int) {
	for _, key := range slices.SortedFunc(maps.Keys(c.entries), func(a, b tileKey) int { return cmp.Compare(c.entries[a].usedAt, c.entries[b].usedAt) }) {
		if e := c.entries[key]; c.size > size && e.size > 0 {
			c.size -= e.size
			delete(c.entries, key)
		}
	}
}

// expect makes room for frames of so many bytes. The room goes back only slowly, since a frame may come in strips.
func (c *tileCache) expect(bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.budget = max(leastBudget, int(framesKept*float64(bytes)), c.budget-c.budget/32)
}
