// Command bench measures capigen beside `helm template`, and prints the tables of
// docs/performance.md. It runs on Linux, from the repository's root: see `make bench`.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

var clouds = []string{"aws", "azure", "baremetal", "gcp", "nutanix", "openstack", "vsphere"}

type bench struct {
	capigen, helm, kubectl string
	runs                   int
	scratch                string
}

func main() {
	var b bench
	flag.StringVar(&b.capigen, "capigen", "bin/capigen", "the host, with the providers and floor beside it")
	flag.StringVar(&b.helm, "helm", "helm", "the helm program")
	flag.StringVar(&b.kubectl, "kubectl", "kubectl", "the kubectl program")
	flag.IntVar(&b.runs, "runs", 400, "runs of each command on one cluster")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: bench [flags] [speed] [pools] [growth] [hosts] [memory] [running]")
		flag.PrintDefaults()
	}
	flag.Parse()

	var err error
	if b.scratch, err = os.MkdirTemp("", "capigen-bench"); err == nil {
		err = b.run(flag.Args())
		_ = os.RemoveAll(b.scratch)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// run prints the named tables, or all.
func (b bench) run(names []string) error {
	tables := map[string]func() error{
		"speed": b.speed, "pools": b.pools, "growth": b.growth, "hosts": b.hosts, "memory": b.memory, "running": b.running,
	}
	if len(names) == 0 {
		names = []string{"speed", "pools", "growth", "hosts", "memory", "running"}
	}
	for _, name := range names {
		if tables[name] == nil {
			return fmt.Errorf("there is no table %q", name)
		}
		if err := tables[name](); err != nil {
			return err
		}
	}
	return nil
}

func (b bench) speed() error {
	helm, err := b.oneCluster()
	if err != nil {
		return err
	}
	return b.fleets(helm)
}

func (b bench) generate(args ...string) command {
	return append(command{b.capigen, "generate"}, args...)
}

// oneCluster returns helm's command for each cloud.
func (b bench) oneCluster() (helm []command, err error) {
	floor := filepath.Join(b.scratch, "floor")
	if err := writeFiles(floor, map[string]string{"install-config.yaml": configHead("floor") + "platform: {floor: {}}\n"}); err != nil {
		return nil, err
	}
	commands := []command{b.generate(floor)}
	for _, cloud := range clouds {
		generate, chart := b.generate("examples/"+cloud), filepath.Join(b.scratch, "chart-"+cloud)
		if err := writeChart(chart, generate); err != nil {
			return nil, err
		}
		template := command{b.helm, "template", chart}
		commands, helm = append(commands, generate, template), append(helm, template)
	}
	times, err := b.timeOnCopies(b.runs, commands)
	if err != nil {
		return nil, err
	}

	header("one cluster", "capigen", "helm template", "ratio", "memory")
	for i, cloud := range clouds {
		own, theirs := times[1+2*i], times[2+2*i]
		memory, err := commands[1+2*i].peakMemory(treePeak)
		if err != nil {
			return nil, err
		}
		row(cloud, ms(own), ms(theirs), own.against(theirs), mib(memory))
	}
	memory, err := commands[0].peakMemory(treePeak)
	row("a provider that returns nothing", ms(times[0]), ms(times[2]), times[0].against(times[2]), mib(memory))
	return helm, err
}

func (b bench) fleets(helm []command) error {
	header("clusters", "to", "time", "in runs of helm", "memory", "time against the row above", "memory against the row above")
	sizes := []int{100, 1000, 10_000}
	for _, n := range sizes {
		if err := writeFleet(b.fleet(n), "examples", n); err != nil {
			return err
		}
	}
	out := filepath.Join(b.scratch, "out")
	// Each run gets an empty directory. The old ones are only moved aside, since
	// deleting them would keep the disk busy during the next run.
	moveAside := func() {
		if aside, err := os.MkdirTemp(b.scratch, "old"); err == nil {
			_ = os.Rename(out, filepath.Join(aside, "out"))
		}
		syscall.Sync()
	}
	for _, to := range []string{"stdout", "directories"} {
		var commands []command
		for _, n := range sizes {
			generate := b.generate("-R", b.fleet(n), "--secrets", "omit")
			if to == "directories" {
				generate = append(generate, "-o", out)
			}
			commands = append(commands, generate)
		}
		times, err := timeInTurns(7, slices.Concat(commands, helm), moveAside)
		if err != nil {
			return err
		}
		helmTook := median(slices.Concat(times[len(sizes):]...))
		var lastMemory int64
		for i, n := range sizes {
			moveAside()
			memory, err := commands[i].peakMemory(treePeak)
			if err != nil {
				return err
			}
			var slower, larger string
			if i > 0 {
				slower, larger = times[i].against(times[i-1]), ratio(memory, lastMemory)
			}
			row(fmt.Sprint(n), to, ms(times[i]), ratio(median(times[i]), helmTook), mib(memory), slower, larger)
			lastMemory = memory
		}
	}
	return nil
}

func (b bench) fleet(n int) string { return filepath.Join(b.scratch, fmt.Sprint("fleet-", n)) }

func (b bench) growth() error {
	header("one large cluster", "size", "time", "ten times that size", "ratio")
	for _, large := range []struct {
		what  string
		n     int
		files func(n int) map[string]string
	}{
		{"control-plane machines", 9, manyMasters},
		{"MachineSets", 400, manyMachineSets},
		{"pools", 50, manyPools},
		{"subnets in the facts", 5000, manyFacts},
	} {
		var commands []command
		for _, n := range []int{large.n, 10 * large.n} {
			dir := filepath.Join(b.scratch, fmt.Sprint(large.what, n))
			if err := writeFiles(dir, large.files(n)); err != nil {
				return err
			}
			commands = append(commands, b.generate(dir))
		}
		times, err := timeInTurns(9, commands, nil)
		if err != nil {
			return err
		}
		row(large.what, fmt.Sprint(large.n), ms(times[0]), ms(times[1]), times[1].against(times[0]))
	}
	return nil
}

// memory fails if a fleet of the largest clusters takes too much of it in the host.
func (b bench) memory() error {
	const limit = 1536 << 20
	header("32 clusters of 5,000 objects, --jobs 64", "memory of the host", "limit")
	fleet := filepath.Join(b.scratch, "large-fleet")
	for i := range 32 {
		if err := writeFiles(filepath.Join(fleet, fmt.Sprint(i)), manyMachineSets(4980)); err != nil {
			return err
		}
	}
	for _, to := range []string{"stdout", "directories"} {
		generate := b.generate("-R", fleet, "--jobs", "64", "--secrets", "omit", "--timeout", "10m")
		if to == "directories" {
			generate = append(generate, "-o", filepath.Join(b.scratch, "large-out"))
		}
		memory, err := generate.peakMemory(processPeak)
		if err != nil {
			return err
		}
		row("to "+to, mib(memory), mib(limit))
		if memory > limit {
			return errors.New("the host is over its memory limit")
		}
	}
	return nil
}

func header(cells ...string) {
	fmt.Println()
	row(cells...)
	fmt.Println("|" + strings.Repeat("---|", len(cells)))
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func ms(s series) string { return fmt.Sprintf("%.1f ms", median(s).Seconds()*1000) }

func mib(bytes int64) string { return fmt.Sprintf("%d MiB", bytes>>20) }

func ratio[T ~int64](a, b T) string { return fmt.Sprintf("%.2f", float64(a)/float64(b)) }
