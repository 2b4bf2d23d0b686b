package texels

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// Reading is a scene.Reading, where its fields are explained.
type Reading struct {
	Context context.Context
	Arrived func(error)
}

// readers is how many tiles are read at once. A server's delay wants more than there are cores.
func readers() int { return max(runtime.GOMAXPROCS(0), 8) }

func (r *Reading) context() context.Context {
	if r == nil || r.Context == nil {
		return context.Background()
	}
	return r.Context
}

// Fill gives excerpts the tiles that they want. Any of them may be nil, and so may r.
func (r *Reading) Fill(excerpts []*Excerpt) error {
	var missing []slot
	needed := 0 // bytes of the cache
	for _, e := range excerpts {
		if e == nil {
			continue
		}
		for s := range e.chosen().slots() {
			if !e.Of.IsStreamed() {
				*s.tile = s.in(e.Of.Texels, e.Of.firstID)
				continue
			}
			m, found := cache.peek(s.tileKey)
			if *s.tile, needed = m.Tile, needed+m.bytes(); !found {
				missing, needed = append(missing, s), needed+4*TileSide*TileSide
			}
		}
	}
	if missing == nil {
		return nil
	}
	cache.expect(needed)
	// Neighbours go together, since they are often made from the same blocks of a file. Coarse levels go first.
	slices.SortStableFunc(missing, func(a, b slot) int {
		return cmp.Or(b.level-a.level, a.at.Y/2-b.at.Y/2, a.at.X-b.at.X)
	})
	if r != nil && r.Arrived != nil {
		r.standIn(missing)
		return nil
	}
	return inParallel(r.context(), len(missing), func(ctx context.Context, i int) error {
		m, err := cache.get(ctx, missing[i].tileKey)
		*missing[i].tile = m.Tile
		return err
	})
}

// inParallel stops at the first error.
func inParallel(ctx context.Context, count int, read func(ctx context.Context, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(readers())
	for i := range count {
		group.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return read(ctx, i)
		})
	}
	return group.Wait()
}
