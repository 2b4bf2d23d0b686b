package encode

import "github.com/terrella/terrella/picture/internal/bitstream"

const (
	lzwCodeBits = 12
	lzwSlots    = 1 << 14
)

// lzwTable is a hash table of strings. A string's home follows from its last index and the slot of the rest, so the
// processor can go on to the next before it has read this one. For each last index no two strings have the same home, and
// so a slot needs to hold only that index, the number of tries that it took to find room, and the code.
type lzwTable [lzwSlots]uint32

func slotOfOne(index byte) uint32 { return uint32(index) * (lzwSlots / 256) }

// compressLZW codes indices of so many bits in GIF's way. Unlike compress/lzw, it takes a decoder that has just been
// cleared and leaves it so, which lets a frame's strips be coded side by side.
func compressLZW(w *bitstream.Writer, indices []byte, depth int) {
	var table lzwTable
	var room [1 << lzwCodeBits]uint16
	clearCode := 1 << depth
	for len(indices) > 0 {
		var codes []uint16
		codes, indices = table.fill(room[:0], indices, clearCode+2)
		width := depth + 1
		for i, code := range codes {
			w.Put(int(code), width)
			width += (clearCode + 2 + i) >> width
		}
		w.Put(clearCode, width)
	}
}

// fill starts the table afresh, and appends codes until it is full. It returns the indices that are left.
func (t *lzwTable) fill(codes []uint16, indices []byte, nextCode int) (_ []uint16, left []byte) {
	const aTry, noTries = 1 << 8, 1 << 7 // a key has at least one, so none matches a single index
	clear(t[:])
	for index := range uint32(256) {
		t[slotOfOne(byte(index))] = noTries<<lzwCodeBits | index
	}
	last := slotOfOne(indices[0])
	for i := 1; i < len(indices); i++ {
		index := indices[i]
		slot, key := (last*0x2789+uint32(index)*0x1a3b)%lzwSlots, aTry|uint32(index)
		for ; t[slot]>>lzwCodeBits != key; slot, key = (slot+1)%lzwSlots, key+aTry {
			if t[slot] != 0 {
				continue
			}
			if codes = append(codes, uint16(t[last]%(1<<lzwCodeBits))); nextCode == 1<<lzwCodeBits-1 {
				return codes, indices[i:]
			}
			t[slot], slot = key<<lzwCodeBits|uint32(nextCode), slotOfOne(index)
			nextCode++
			break
		}
		last = slot
	}
	return append(codes, uint16(t[last]%(1<<lzwCodeBits))), nil
}
