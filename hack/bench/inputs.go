package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

func writeFiles(dir string, files map[string]string) error {
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			return err
		}
	}
	return nil
}

// writeChart makes a chart whose templates are the command's objects, as fixed text.
func writeChart(dir string, generate command) error {
	var stream strings.Builder
	if err := generate.run(&stream); err != nil {
		return err
	}
	files := map[string]string{"Chart.yaml": "apiVersion: v2\nname: cluster\nversion: 0.1.0\n"}
	for _, document := range strings.Split(stream.String(), "---\n# Source: ")[1:] {
		path, object, _ := strings.Cut(document, "\n")
		files["templates/"+path] = object
	}
	return writeFiles(dir, files)
}

// writeFleet makes n clusters from the clouds' examples in turn, each with a name of its own.
func writeFleet(dir, examples string, n int) error {
	name := regexp.MustCompile(`(?m)^(metadata:\n(?:\s*#.*\n)*\s+name:).*`)
	for first, cloud := range clouds {
		config, err := os.ReadFile(filepath.Join(examples, cloud, "install-config.yaml"))
		if err != nil {
			return err
		}
		if !name.Match(config) {
			return fmt.Errorf("found no metadata.name in the %s example", cloud)
		}
		files := map[string]string{}
		for _, optional := range []string{"facts.yaml", "capigen.yaml"} {
			data, err := os.ReadFile(filepath.Join(examples, cloud, optional))
			if err == nil {
				files[optional] = string(data)
			} else if !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		for i := first; i < n; i += len(clouds) {
			id := fmt.Sprintf("c%05d", i)
			files["install-config.yaml"] = name.ReplaceAllString(string(config), "$1 "+id)
			if err := writeFiles(filepath.Join(dir, id), files); err != nil {
				return err
			}
		}
	}
	return nil
}

func configHead(name string) string {
	return "apiVersion: v1\nbaseDomain: example.com\nmetadata: {name: " + name + "}\n"
}

func lines(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format+"\n", i)
	}
	return b.String()
}

const (
	awsPlatform = "platform: {aws: {region: us-east-1}}\n"
	release     = "release: \"5.0\"\n"
	awsFacts    = "aws:\n  amis: {amd64: ami-0a7c3e915bd2f4861}\n  zones: [{name: us-east-1a}, {name: us-east-1b}]\n"
)

func manyMasters(n int) map[string]string {
	config := configHead("large") + awsPlatform + fmt.Sprintf("controlPlane: {replicas: %d}\n", n)
	settings := release + "acceptWarnings: {refused-by-api-server: [controlPlane.replicas]}\n"
	return map[string]string{"install-config.yaml": config, "facts.yaml": awsFacts, "capigen.yaml": settings}
}

func manyMachineSets(n int) map[string]string {
	config := configHead("large") + "platform: {openstack: {defaultMachinePlatform: {type: large}}}\n" +
		"compute:\n- name: worker\n  platform:\n    openstack:\n      zones:\n" + lines(n, "      - zone-%d")
	return map[string]string{"install-config.yaml": config, "capigen.yaml": release}
}

func manyFacts(n int) map[string]string {
	subnets := lines(n, "  - {id: subnet-%d, vpc: vpc-0, zone: us-east-1a, cidr: 10.0.0.0/24}")
	facts := awsFacts + "  subnets:\n" + subnets
	return map[string]string{"install-config.yaml": configHead("large") + awsPlatform, "facts.yaml": facts, "capigen.yaml": release}
}
