package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// pools times each cloud's example with no pools, and with ten.
func (b bench) pools() error {
	header("one cluster", "no pools", "ten pools", "ratio")
	for _, cloud := range clouds {
		var commands []command
		for _, n := range []int{0, 10} {
			dir := filepath.Join(b.scratch, fmt.Sprint("pools-", cloud, n))
			if err := os.CopyFS(dir, os.DirFS("examples/"+cloud+"-pools")); err != nil {
				return err
			}
			if err := writeFiles(dir, map[string]string{"capigen.yaml": poolSettings(n)}); err != nil {
				return err
			}
			commands = append(commands, b.generate(dir))
		}
		times, err := b.timeOnCopies(b.runs, commands)
		if err != nil {
			return err
		}
		row(cloud, ms(times[0]), ms(times[1]), times[1].against(times[0]))
	}
	return nil
}

// poolSettings returns a capigen.yaml for any cloud. Each pool is in every zone, and has
// labels and a taint. They take turns at a health check, autoscaling, and settings.
func poolSettings(n int) string {
	kinds := []string{
		"replicas: 3, healthCheck: {}",
		"autoscaling: {minReplicas: 0, maxReplicas: 6}",
		"replicas: 3, platform: {aws: {type: r6i.2xlarge, rootVolume: {size: 300}}, azure: {osDisk: {diskSizeGB: 300}}, " +
			"baremetal: {hostSelector: {matchLabels: {size: large}}}, " +
			"gcp: {osDisk: {diskSizeGB: 300}}, nutanix: {cpus: 8}, openstack: {type: large}, vsphere: {cpus: 8}}",
	}
	var b strings.Builder
	b.WriteString(release + "clusterAutoscaler: {}\npools:\n")
	for i := range n {
		fmt.Fprintf(&b, "- {name: pool-%d, labels: {pool: p%[1]d}, taints: [{key: p%[1]d, effect: NoSchedule}], %s}\n", i, kinds[i%len(kinds)])
	}
	return b.String()
}

func manyPools(n int) map[string]string {
	return map[string]string{"install-config.yaml": configHead("large") + awsPlatform, "facts.yaml": awsFacts, "capigen.yaml": poolSettings(n)}
}
