package install

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/host/internal/plugin/lockfile"
	"github.com/capigen/capigen/host/internal/plugin/store"
)

// A Selector is a provider's name, and one version of it or none for all.
type Selector struct {
	Name, Version string
}

func (s Selector) String() string { return strings.TrimSpace(s.Name + " " + s.Version) }

func (s Selector) matches(version string) bool { return s.Version == "" || s.Version == version }

func (s Selector) pinnedIn(pins map[string]lockfile.Pin) bool {
	pin, ok := pins[s.Name]
	return ok && s.matches(pin.Version)
}

// Remove deletes the selected binaries from the store, and their pins from the lock
// unless keepPins is set. It changes nothing if a selector selects nothing.
func (in Installer) Remove(ctx context.Context, selectors []Selector, keepPins bool) error {
	var unpin []Selector
	for _, s := range selectors {
		if !keepPins && s.pinnedIn(in.Lock.Pins) {
			unpin = append(unpin, s)
		} else if len(in.selected(s)) == 0 {
			return in.notInstalled(s)
		}
	}
	for _, s := range selectors {
		for _, entry := range in.selected(s) {
			if err := in.Store.Remove(entry); err != nil {
				return err
			}
			in.Note("removed %s %s (%s)", s.Name, entry.Version, entry.Path)
		}
	}
	if len(unpin) == 0 {
		return nil
	}
	return lockfile.Update(ctx, in.Lock.Path, in.noteWaiting, func(pins map[string]lockfile.Pin) {
		for _, s := range unpin {
			if s.pinnedIn(pins) {
				in.Note("unpinning %s %s in %s", s.Name, pins[s.Name].Version, in.Lock.Path)
				delete(pins, s.Name)
			}
		}
	})
}

func (in Installer) selected(s Selector) []store.Entry {
	return slices.DeleteFunc(in.Store.Entries(s.Name), func(entry store.Entry) bool { return !s.matches(entry.Version) })
}

func (in Installer) notInstalled(s Selector) error {
	hint := "`capigen plugin list` shows what is installed"
	copies := in.Finder.Copies(s.Name)
	if len(copies) > 0 && !slices.ContainsFunc(copies, func(c locate.Copy) bool { return c.Stored != nil }) {
		hint = "capigen did not install " + copies[0].Path + ", and leaves it to you to delete"
	}
	return diag.WithHint(fmt.Errorf("provider %s is not in your plugin store", s), hint)
}
