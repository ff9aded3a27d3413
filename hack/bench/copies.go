package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
)

// rounds is how many copies of each program a short command is timed on. Two copies of the same
// file can differ in speed by several percent, which is as much as the tables are meant to show.
const rounds = 10

// timeOnCopies is [timeInTurns] with new copies of capigen's programs for each round.
func (b bench) timeOnCopies(turns int, commands []command) ([]series, error) {
	all := make([]series, len(commands))
	for range rounds {
		if err := b.renewPrograms(); err != nil {
			return nil, err
		}
		round, err := timeInTurns(max(turns/rounds, 1), commands, nil)
		if err != nil {
			return nil, err
		}
		for i, times := range round {
			all[i] = append(all[i], times...)
		}
	}
	return all, nil
}

func (b bench) renewPrograms() error {
	programs, err := filepath.Glob(b.capigen + "*")
	for _, i := range randomOrder(len(programs)) {
		err = errors.Join(err, renew(programs[i]))
	}
	syscall.Sync()
	return err
}

// renew replaces a program with a copy of itself.
func renew(path string) error {
	old, err := os.Open(path)
	if err != nil {
		return err
	}
	defer old.Close()
	fresh, err := os.CreateTemp(filepath.Dir(path), ".copy")
	if err != nil {
		return err
	}
	_, err = io.Copy(fresh, old)
	if err := errors.Join(err, fresh.Chmod(0o755), fresh.Close()); err != nil {
		return err
	}
	return os.Rename(fresh.Name(), path)
}
