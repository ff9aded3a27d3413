package fleet

import (
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestFind(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, file := range []string{"x", "-/x", "a/b/x", "a/x", "a-b/x", "a.b/y", "d/x/y", ".git/x", "a/.git/x", "\xff/x"} {
		file = filepath.Join("root", file)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, nil, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(os.Symlink("root", "link"), os.Symlink("a", "root/link"), os.Symlink("gone", "root/a.b/x")); err != nil {
		t.Fatal(err)
	}
	const all = ". - a a/b a-b a.b \xff"
	for root, want := range map[string]string{"root": all, "./root//": all, "link": all, "root/a": ". b", "root/d": "", "root/.git": "."} {
		matches, err := Find(root, Has("x"))
		var dirs []string
		for _, m := range matches {
			dirs = append(dirs, m.Dir)
			err = errors.Join(err, m.Err)
		}
		if got := strings.Join(dirs, " "); got != want || err != nil {
			t.Errorf("Find(%q) = %q, %v; want %q", root, got, err, want)
		}
	}
	if _, err := Find("absent", Has("x")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an absent root gives %v", err)
	}
}

func TestRunDeliversInOrder(t *testing.T) {
	for _, tt := range []struct{ n, jobs, size int }{{0, 4, 0}, {1, 4, 0}, {50, 1, 0}, {50, 7, 0}, {50, 64, 0}, {50, 7, 2 * maxWaiting}} {
		synctest.Test(t, func(t *testing.T) {
			delays := rand.New(rand.NewPCG(1, 2)).Perm(tt.n)
			var running atomic.Int32
			var got []int
			err := Run(t.Context(), tt.n, tt.jobs, func(_ context.Context, i int) (int, int) {
				if now := running.Add(1); int(now) > tt.jobs {
					t.Errorf("%+v: %d are running", tt, now)
				}
				defer running.Add(-1)
				time.Sleep(time.Duration(delays[i]))
				return delays[i], tt.size
			}, func(_, result int) error {
				got = append(got, result)
				return nil
			})
			if err != nil || !slices.Equal(got, delays) {
				t.Errorf("%+v: got %v, %v; want %v", tt, got, err, delays)
			}
		})
	}
}

func TestRunBoundsWhatWaitsForASlowCluster(t *testing.T) {
	for size, want := range map[int]int32{maxWaiting: 1, maxWaiting / 4: 4, 0: maxWaiting/overhead + 1} {
		synctest.Test(t, func(t *testing.T) {
			var finished atomic.Int32
			err := Run(t.Context(), 1000, 2, func(_ context.Context, i int) (int, int) {
				if i == 0 {
					time.Sleep(time.Hour)
					if got := finished.Load(); got != want {
						t.Errorf("%d results of %d bytes are waiting, want %d", got, size, want)
					}
				}
				finished.Add(1)
				return i, size
			}, func(int, int) error { return nil })
			if err != nil {
				t.Error(err)
			}
		})
	}
}

func TestRunStopsEarly(t *testing.T) {
	errFull := errors.New("full")
	for _, want := range []error{errFull, context.Canceled} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			var started atomic.Int32
			err := Run(ctx, 1000, 3, func(ctx context.Context, i int) (int, int) {
				if started.Add(1); i > 0 {
					<-ctx.Done()
				}
				return i, 0
			}, func(int, int) error {
				if errors.Is(want, errFull) {
					return errFull
				}
				cancel()
				return nil
			})
			if !errors.Is(err, want) || started.Load() > 4 {
				t.Errorf("got %v after starting %d, want %v after 4 at most", err, started.Load(), want)
			}
		})
	}
}
