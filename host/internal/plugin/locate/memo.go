package locate

import "sync"

// memoSize bounds a memo, since each cluster of a fleet may have a lock of its own.
const memoSize = 256

// A memo computes a key's result once, however many ask at the same time. When it
// is full, it starts again.
type memo[V any] struct {
	compute func(key string) (V, error)

	mu      sync.Mutex
	results map[string]func() (V, error)
}

func (m *memo[V]) get(key string) (V, error) {
	m.mu.Lock()
	result, ok := m.results[key]
	if !ok {
		if m.results == nil || len(m.results) == memoSize {
			m.results = map[string]func() (V, error){}
		}
		result = sync.OnceValues(func() (V, error) { return m.compute(key) })
		m.results[key] = result
	}
	m.mu.Unlock()
	return result()
}
