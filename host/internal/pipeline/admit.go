package pipeline

import (
	"context"
	"os"

	"golang.org/x/sync/semaphore"
)

// maxInputBytes bounds the files of the clusters in flight. Parsed, YAML takes tens of times its size.
const maxInputBytes = 8 << 20

// Admit waits until there is memory for the job's files, and returns the context to
// run the job in. Its provider's reply then waits for memory too. release frees both.
func (r *Runner) Admit(ctx context.Context, job Job) (_ context.Context, release func()) {
	r.inputsOnce.Do(func() { r.inputs = semaphore.NewWeighted(maxInputBytes) })
	var size int64
	for _, path := range []string{job.Config, job.factsPath(), job.settingsPath(), job.beside(baseFile)} {
		if info, err := os.Stat(path); err == nil { // the job reports any error
			size = min(size+info.Size(), maxInputBytes)
		}
	}
	if r.inputs.Acquire(ctx, size) != nil {
		return ctx, func() {} // ctx has ended, and so will the job
	}
	ctx, releaseReply := r.Providers.Reserve(ctx)
	return ctx, func() {
		releaseReply()
		r.inputs.Release(size)
	}
}
