package palette

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
)

const guessBits = 5 // of each channel

// search finds entries near a colour without trying them all. Its lists are made as they are needed.
type search struct {
	neighbours []func() []neighbour // of each solid entry: the others, from the nearest
	guesses    []atomic.Uint32      // for each cell of colours: an entry near it, plus 1
}

type neighbour struct {
	step   vector
	length int // of the step, squared
	index  uint16
}

func (p *Palette) prepareSearch() {
	p.guesses = make([]atomic.Uint32, 1<<(3*guessBits))
	for from := range p.vectors {
		p.neighbours = append(p.neighbours, sync.OnceValue(func() (list []neighbour) {
			for i := p.solid; i < len(p.vectors); i++ {
				if step := p.vectors[i].minus(p.vectors[from]); i != from {
					list = append(list, neighbour{step, step.dot(step), uint16(i)})
				}
			}
			slices.SortFunc(list, func(a, b neighbour) int {
				return cmp.Or(cmp.Compare(a.length, b.length), cmp.Compare(a.index, b.index))
			})
			return list
		}))
	}
}

// nearest returns the entry that is the colour, or else the first of those that are most like it.
func (p *Palette) nearest(c Colour) uint16 {
	const drop = 8 - guessBits
	v, cell := p.place(c), &p.guesses[int(c[0]>>drop)<<(2*guessBits)|int(c[1]>>drop)<<guessBits|int(c[2]>>drop)]
	if cell.Load() == 0 {
		cell.Store(uint32(1 + p.solid + nearest(p.vectors[p.solid:], v)))
	}
	best := uint16(cell.Load() - 1)
	off := v.minus(p.vectors[best])
	least := off.dot(off)
	neighbours, longest := p.neighbours[best](), 4*least // twice as far from the guess as the colour is
	for i := range neighbours {
		n := &neighbours[i]
		if n.length > longest || least == 0 && p.colours[best] == c {
			break
		}
		miss := off.minus(n.step)
		// byHue may round two colours to one place.
		if length := miss.dot(miss); length < least || length == least && (n.index < best || p.colours[n.index] == c) {
			best, least = n.index, length
		}
	}
	return best
}
