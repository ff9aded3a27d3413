package main

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// hosts fails if ten times the bare-metal hosts take over eleven times the processor
// time, which other work on the machine changes little.
func (b bench) hosts() error {
	const few, limit = 50, 11
	header("bare metal, processor time", fmt.Sprint(few, " hosts"), fmt.Sprint(10*few, " hosts"), "ratio", "limit")
	for _, variant := range []struct {
		what string
		// password is a format for a host's number, and the same in letters.
		password string
		args     []string
	}{
		{"generate", "made-up-%[1]d", []string{"generate", "--secrets", "include"}},
		{"generate, with passwords that are words", "made-up-%[2]s", []string{"generate", "--secrets", "include"}},
		{"validate, with two warnings for each host", "0x%[1]d7777", []string{"validate"}},
	} {
		var commands []command
		for _, n := range []int{few, 10 * few} {
			dir := filepath.Join(b.scratch, fmt.Sprint(variant.what, n))
			if err := writeFiles(dir, manyHosts(n, variant.password, variant.args[0] == "validate")); err != nil {
				return err
			}
			commands = append(commands, append(append(command{b.capigen}, variant.args...), dir))
		}
		times, err := processorTimeInTurns(15, commands)
		if err != nil {
			return err
		}
		row(variant.what, ms(times[0]), ms(times[1]), ratio(median(times[1]), median(times[0])), fmt.Sprint(limit))
		if median(times[1]) > limit*median(times[0]) {
			return fmt.Errorf("%s: the time grows faster than the number of hosts", variant.what)
		}
	}
	return nil
}

// processorTimeInTurns is [timeInTurns] for the processor time of each command and its providers.
func processorTimeInTurns(turns int, commands []command) ([]series, error) {
	all := make([]series, len(commands))
	for range turns {
		for _, i := range randomOrder(len(commands)) {
			took, err := commands[i].processorTime()
			if err != nil {
				return nil, err
			}
			all[i] = append(all[i], took)
		}
	}
	return all, nil
}

func (c command) processorTime() (time.Duration, error) {
	var stderr strings.Builder
	cmd := exec.CommandContext(context.Background(), c[0], c[1:]...)
	cmd.Stderr = &stderr
	if err := cmd.Run(); err != nil {
		return 0, fmt.Errorf("%q: %w\n%.2000s", c, err, &stderr)
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), nil
}

// manyHosts returns a cluster whose hosts each have a login and an address of their own.
func manyHosts(n int, password string, oddProfile bool) map[string]string {
	var b strings.Builder
	b.WriteString(configHead("large"))
	fmt.Fprintf(&b, "compute: [{name: worker, replicas: %d}]\n", n-3)
	b.WriteString("platform:\n  baremetal:\n    apiVIPs: [10.0.0.5]\n    ingressVIPs: [10.0.0.6]\n    hosts:\n")
	for i := range n {
		high, low := 1+i/250, 1+i%250
		letters := strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, fmt.Sprint(i))
		fmt.Fprintf(&b, `    - name: host-%[1]d
      bootMACAddress: 02:00:00:00:%02[2]x:%02[3]x
      bmc:
        address: redfish://10.1.%[2]d.%[3]d/redfish/v1/Systems/1
        username: operator
        password: %[4]s
      networkConfig:
        interfaces: [{name: eno1, type: ethernet, ipv4: {address: [{ip: 10.0.%[2]d.%[3]d, prefix-length: 16}]}}]
`, i, high, low, fmt.Sprintf(password, i, letters))
		if oddProfile {
			b.WriteString("      hardwareProfile: odd\n")
		}
	}
	return map[string]string{"install-config.yaml": b.String(), "capigen.yaml": release}
}
