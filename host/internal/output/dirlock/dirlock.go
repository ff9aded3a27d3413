// Package dirlock makes processes take turns in a directory. The lock is on the
// directory itself, so it leaves no file behind and ends with the process.
package dirlock

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"syscall"
	"time"
)

// A Mode is a kind of lock.
type Mode int

// The modes.
const (
	Shared    Mode = syscall.LOCK_SH
	Exclusive Mode = syscall.LOCK_EX
)

// Lock locks dir until the returned file is closed. If that takes more than a
// moment, it calls waiting once, unless it is nil.
func Lock(ctx context.Context, dir string, mode Mode, waiting func(dir string)) (*os.File, error) {
	for attempt := 0; ; attempt++ {
		if f, err := tryLock(dir, mode); !errors.Is(err, syscall.EWOULDBLOCK) {
			return f, err
		}
		if attempt == 10 && waiting != nil {
			waiting(dir)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func tryLock(dir string, mode Mode) (*os.File, error) {
	f, err := os.OpenFile(dir, os.O_RDONLY|syscall.O_DIRECTORY, 0)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(f.Fd()), int(mode)|syscall.LOCK_NB); err != nil {
		_ = f.Close()
		return nil, &fs.PathError{Op: "lock", Path: dir, Err: err}
	}
	// Whoever had the lock may have removed the directory.
	locked, err := f.Stat()
	if current, _ := os.Stat(dir); err == nil && !os.SameFile(locked, current) {
		err = syscall.EWOULDBLOCK
	}
	if err != nil {
		_ = f.Close()
		return nil, err
	}
	return f, nil
}

// RemoveIfUnused removes dir if it is empty and not locked, and reports whether it did.
func RemoveIfUnused(dir string) bool {
	f, err := tryLock(dir, Exclusive)
	if err != nil {
		return false
	}
	defer f.Close()
	return syscall.Rmdir(dir) == nil
}
