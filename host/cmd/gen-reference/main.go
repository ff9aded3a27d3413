// Command gen-reference writes the field reference: gen-reference PROVIDER_DIR DOCS_DIR.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/capigen/capigen/host/internal/output/atomicfile"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/host/internal/plugin/supervisor"
	"github.com/capigen/capigen/host/internal/reference"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) error {
	if len(args) != 2 {
		return errors.New("usage: gen-reference PROVIDER_DIR DOCS_DIR")
	}
	paths, err := filepath.Glob(filepath.Join(args[0], locate.Prefix+"*"))
	if err != nil || len(paths) == 0 {
		return fmt.Errorf("no provider in %s", args[0])
	}
	ctx := context.Background()
	pool := supervisor.New(ctx, supervisor.Config{Timeout: supervisor.DefaultTimeout, Log: slog.New(slog.DiscardHandler)})
	defer pool.Close()

	pages := map[string]string{"common": reference.CommonPage(), "capigen": reference.SettingsPage()}
	for _, path := range paths {
		p, err := pool.Describe(ctx, locate.Binary{Name: strings.TrimPrefix(filepath.Base(path), locate.Prefix), Path: path})
		if err != nil {
			return err
		}
		pages[p.Name()] = reference.ProviderPage(p)
	}
	for name, page := range pages {
		if err := atomicfile.Write(filepath.Join(args[1], name+".md"), []byte(page)); err != nil {
			return err
		}
	}
	return nil
}
