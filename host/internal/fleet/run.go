// Package fleet finds the clusters under a folder, and works on several at a time.
package fleet

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// Find returns each folder under root that has a file of the name, relative to
// root, in a fixed order. It enters no .git folder and follows no link to a folder.
func Find(root, name string) (folders []string, err error) {
	var walk func(dir string) error
	walk = func(dir string) error {
		entries, err := os.ReadDir(filepath.Join(root, dir))
		if err != nil {
			return err
		}
		var subfolders []fs.DirEntry
		for _, entry := range entries {
			if entry.IsDir() && entry.Name() != ".git" {
				subfolders = append(subfolders, entry)
			} else if entry.Name() == name {
				folders = append(folders, dir)
			}
		}
		for _, sub := range subfolders {
			if err := walk(filepath.Join(dir, sub.Name())); err != nil {
				return err
			}
		}
		return nil
	}
	err = walk(".")
	return folders, err
}

// lookahead is how many finished results may wait for a slower, earlier one, for
// each job. It is what keeps memory from growing with the fleet.
const lookahead = 16

// Run calls work for 0 to n-1, at most jobs at a time, and hands the results to
// deliver in that order. It stops early when ctx ends or deliver fails.
func Run[R any](ctx context.Context, n, jobs int, work func(ctx context.Context, i int) R, deliver func(i int, result R) error) error {
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer cancel()

	type task struct {
		i      int
		result chan R
	}
	jobs = min(jobs, n)
	tasks, inOrder := make(chan task, jobs*lookahead), make(chan task, jobs*lookahead)
	defer close(tasks)
	for range jobs {
		workers.Go(func() {
			for t := range tasks {
				if ctx.Err() == nil {
					t.result <- work(ctx, t.i)
				}
			}
		})
	}

	for queued, done := 0, 0; done < n; done++ {
		for ; queued < n && queued-done < cap(inOrder); queued++ {
			t := task{queued, make(chan R, 1)}
			inOrder <- t
			tasks <- t
		}
		select {
		case result := <-(<-inOrder).result:
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err := deliver(done, result); err != nil {
				return err
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}
