package locate

import (
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
)

func TestMemoComputesOnceAndStaysSmall(t *testing.T) {
	var computed atomic.Int32
	m := memo[int]{compute: func(key string) (int, error) {
		computed.Add(1)
		return strconv.Atoi(key)
	}}
	want := func(n int) {
		if got, err := m.get(strconv.Itoa(n)); got != n || err != nil {
			t.Errorf("get(%d) = %d, %v", n, got, err)
		}
	}
	var askers sync.WaitGroup
	for range 50 {
		askers.Go(func() { want(7) })
	}
	askers.Wait()
	if got := computed.Load(); got != 1 {
		t.Errorf("computed %d times", got)
	}

	for n := range 10_000 {
		want(n)
	}
	if len(m.results) > memoSize {
		t.Errorf("it holds %d results", len(m.results))
	}
}
