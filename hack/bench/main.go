// Command bench measures capigen beside `helm template`, and prints the tables of
// docs/performance.md. It runs on Linux, from the repository's root: see `make bench`.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

var clouds = []string{"aws", "azure", "openstack", "vsphere"}

type bench struct {
	capigen, helm string
	runs          int
	scratch       string
}

func main() {
	var b bench
	flag.StringVar(&b.capigen, "capigen", "bin/capigen", "the host, with the providers and floor beside it")
	flag.StringVar(&b.helm, "helm", "helm", "the helm program")
	flag.IntVar(&b.runs, "runs", 50, "runs of each command on one cluster")
	flag.Parse()

	var err error
	if b.scratch, err = os.MkdirTemp("", "capigen-bench"); err == nil {
		err = b.run()
		_ = os.RemoveAll(b.scratch)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func (b bench) run() error {
	helm, err := b.oneCluster()
	if err != nil {
		return err
	}
	if err := b.fleets(helm); err != nil {
		return err
	}
	return b.growth()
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
	times, err := medians(b.runs, commands, nil)
	if err != nil {
		return nil, err
	}

	header("one cluster", "capigen", "helm template", "ratio", "memory")
	var helmTimes []time.Duration
	for i, cloud := range clouds {
		own, theirs := times[1+2*i], times[2+2*i]
		memory, err := commands[1+2*i].peakMemory()
		if err != nil {
			return nil, err
		}
		row(cloud, ms(own), ms(theirs), ratio(own, theirs), mib(memory))
		helmTimes = append(helmTimes, theirs)
	}
	memory, err := commands[0].peakMemory()
	row("a provider that returns nothing", ms(times[0]), ms(mean(helmTimes)), ratio(times[0], mean(helmTimes)), mib(memory))
	return helm, err
}

func (b bench) fleets(helm []command) error {
	header("clusters", "to", "time", "in runs of helm", "memory", "time against the row above", "memory against the row above")
	sizes := []int{100, 1000, 10_000}
	for _, n := range sizes {
		if err := writeFleet(b.fleet(n), n); err != nil {
			return err
		}
	}
	out := filepath.Join(b.scratch, "out")
	// Each run gets an empty folder. The old ones are only moved aside, since
	// deleting them would keep the disk busy during the next run.
	moveAside := func() {
		if aside, err := os.MkdirTemp(b.scratch, "old"); err == nil {
			_ = os.Rename(out, filepath.Join(aside, "out"))
		}
		syscall.Sync()
	}
	for _, to := range []string{"stdout", "folders"} {
		var lastTime time.Duration
		var lastMemory int64
		for _, n := range sizes {
			generate := b.generate("-R", b.fleet(n), "--secrets", "omit")
			if to == "folders" {
				generate = append(generate, "-o", out)
			}
			times, err := medians(3, append([]command{generate}, helm...), moveAside)
			if err != nil {
				return err
			}
			moveAside()
			memory, err := generate.peakMemory()
			if err != nil {
				return err
			}
			row(fmt.Sprint(n), to, ms(times[0]), ratio(times[0], mean(times[1:])), mib(memory), ratio(times[0], lastTime), ratio(memory, lastMemory))
			lastTime, lastMemory = times[0], memory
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
		times, err := medians(9, commands, nil)
		if err != nil {
			return err
		}
		row(large.what, fmt.Sprint(large.n), ms(times[0]), ms(times[1]), ratio(times[1], times[0]))
	}
	return nil
}

func mean(times []time.Duration) (sum time.Duration) {
	for _, t := range times {
		sum += t / time.Duration(len(times))
	}
	return sum
}

func header(cells ...string) {
	fmt.Println()
	row(cells...)
	fmt.Println("|" + strings.Repeat("---|", len(cells)))
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func ms(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }

func mib(bytes int64) string { return fmt.Sprintf("%d MiB", bytes>>20) }

func ratio[T ~int64](a, b T) string {
	if b == 0 {
		return ""
	}
	return fmt.Sprintf("%.2f", float64(a)/float64(b))
}
