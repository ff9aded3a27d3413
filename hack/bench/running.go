package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// running times the commands that read a fleet's running clusters.
func (b bench) running() error {
	if err := b.fromDumps(); err != nil {
		return err
	}
	return b.slowClusters()
}

func (b bench) fromDumps() error {
	chart := filepath.Join(b.scratch, "chart-running")
	if err := writeChart(chart, b.generate("examples/aws")); err != nil {
		return err
	}
	names, sizes := []string{"diff", "list"}, []int{100, 1000}
	commands := []command{{b.helm, "template", chart}}
	for _, n := range sizes {
		dir := filepath.Join(b.scratch, fmt.Sprint("imported-", n))
		if err := b.writeImported(dir, n); err != nil {
			return err
		}
		for _, name := range names {
			commands = append(commands, command{b.capigen, name, "-R", filepath.Join(dir, "clusters"), "--live", filepath.Join(dir, "dumps")})
		}
	}
	times, err := timeInTurns(7, commands, nil)
	if err != nil {
		return err
	}
	header("from dumps", "100 clusters", "in runs of helm", "1000 clusters", "ratio")
	helm, few, many := times[0], times[1:], times[1+len(names):]
	for i, name := range names {
		row(name, ms(few[i]), few[i].against(helm), ms(many[i]), many[i].against(few[i]))
	}
	return nil
}

// The example of a running cluster, and what tells it from others.
const (
	exampleDump   = "examples/running-cluster/live.yaml"
	exampleID     = "prod-x7k2p"
	exampleServer = "https://api.prod.example.com:6443"
)

// importExample returns the files that the example's import writes, by their names.
func (b bench) importExample() (map[string]string, error) {
	dir := filepath.Join(b.scratch, "example")
	if err := (command{b.capigen, "import", exampleDump, dir, "--force"}).run(nil); err != nil {
		return nil, err
	}
	files := map[string]string{}
	for _, name := range []string{"capigen.yaml", "base.yaml"} {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		files[name] = string(data)
	}
	return files, nil
}

func clusterID(i int) string { return fmt.Sprintf("c%05d-x7k2p", i) }

// writeImported makes n copies of the example in dir/clusters, and their dumps in dir/dumps.
func (b bench) writeImported(dir string, n int) error {
	imported, err := b.importExample()
	if err != nil {
		return err
	}
	dump, err := os.ReadFile(exampleDump)
	if err != nil {
		return err
	}
	files := map[string]string{}
	for i := range n {
		id := clusterID(i)
		files["dumps/"+id+".yaml"] = strings.ReplaceAll(string(dump), exampleID, id)
		for name, text := range imported {
			files["clusters/"+id+"/"+name] = strings.ReplaceAll(text, exampleID, id)
		}
	}
	return writeFiles(dir, files)
}
