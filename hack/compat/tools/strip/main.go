// Command strip rewrites a file from `apidiff -m -w` so that it can be committed:
// without source positions, which hold the machine's paths and move with every
// edit, and without internal packages, which apidiff ignores.
package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"go/token"
	"go/types"
	"io/fs"
	"log"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/gcexportdata"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: strip FILE")
	}
	if err := strip(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func strip(path string) error {
	in, err := zip.OpenReader(path)
	if err != nil {
		return err
	}
	defer in.Close()

	var stripped bytes.Buffer
	out := zip.NewWriter(&stripped)
	byName := func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) }
	for _, entry := range slices.SortedFunc(slices.Values(in.File), byName) {
		pkg, isPackage := strings.CutSuffix(entry.Name, ".x")
		switch {
		case !isPackage:
			err = out.Copy(entry)
		case !strings.Contains(pkg+"/", "/internal/"):
			err = copyPackage(out, in, pkg)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", entry.Name, err)
		}
	}
	if err := out.Close(); err != nil {
		return err
	}
	return os.WriteFile(path, stripped.Bytes(), 0o600) // it exists, and keeps its mode
}

func copyPackage(out *zip.Writer, in fs.FS, path string) error {
	data, err := fs.ReadFile(in, path+".x")
	if err != nil {
		return err
	}
	pkg, err := gcexportdata.Read(bytes.NewReader(data), token.NewFileSet(), map[string]*types.Package{}, path)
	if err != nil {
		return err
	}
	entry, err := out.Create(path + ".x")
	if err != nil {
		return err
	}
	return gcexportdata.Write(entry, nil, pkg) // with no file set, it writes no positions
}
