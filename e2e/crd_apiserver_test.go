//go:build apiserver

package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// The host has its own copy of a MachineSet's fields and defaults, which this holds against the CRD of each feature set.
func TestAPIServerCRDOfMachineSetsIsKnown(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	extend := importExample(s, nil)
	api := moduleDir(t, aws, "github.com/openshift/api")
	files, _ := filepath.Glob(filepath.Join(api, "machine/v1beta1/zz_generated.crd-manifests/*_machinesets*.crd.yaml"))
	fields, defaults := object.Object{}, map[string]any{}
	for _, file := range files {
		collectFields(s.ReadYAML(file).At("spec.versions.schema.openAPIV3Schema.properties.spec"), "spec", fields, defaults)
	}
	wantEqual(t, "the default of replicas", defaults["spec.replicas"], any(1.0))

	// A field that the host lacks is reported as unknown, whatever its value.
	s.WriteJSON("patch.json", fields)
	extend("", "- {name: db, replicas: 1, patch: "+strings.TrimSpace(s.Read("patch.json"))+"}")
	report := s.Capigen(1, "validate").Stderr
	wantText(t, report, "patch.spec.replicas")
	wantNoText(t, report, "unknown field")

	extend("", "")
	delete(defaults, "spec.replicas") // the pools have their own
	writeExample(s, func(d *exampleDump) {
		for path, value := range defaults {
			d.worker.Set(path, value)
		}
	})
	s.Capigen(0, "diff", "--live", "live.yaml")
}

// collectFields sets each field that has no fields of its own to some text, and notes the defaults by their paths.
func collectFields(schema object.Object, path string, fields object.Object, defaults map[string]any) {
	if value := schema["default"]; value != nil {
		defaults[path] = value
	}
	properties := schema.At("properties")
	if len(properties) == 0 {
		fields.Set(path, "text")
	}
	for name := range properties {
		collectFields(properties.At(name), path+"."+name, fields, defaults)
	}
}
