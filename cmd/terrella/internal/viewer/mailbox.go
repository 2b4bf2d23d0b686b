package viewer

import "sync"

// mailbox carries work from other goroutines to the main one, which owns the viewer. Posting never blocks.
type mailbox struct {
	wake func()

	mu      sync.Mutex
	waiting []func()
}

func (m *mailbox) post(work func()) {
	m.mu.Lock()
	m.waiting = append(m.waiting, work)
	m.mu.Unlock()
	m.wake()
}

func (m *mailbox) deliver() {
	m.mu.Lock()
	waiting := m.waiting
	m.waiting = nil
	m.mu.Unlock()
	for _, work := range waiting {
		work()
	}
}
