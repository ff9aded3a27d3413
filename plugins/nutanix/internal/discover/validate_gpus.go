package discover

import (
	"context"
	"slices"
	"strings"

	"github.com/capigen/capigen/plugins/nutanix/internal/config"
	"github.com/capigen/capigen/sdk"
)

// A device is one GPU of a host.
type device struct {
	Name     string `json:"name"`
	DeviceID int32  `json:"device_id"`
	Status   string `json:"status"`
}

func (g device) is(wanted config.GPU) bool {
	if wanted.Type == config.GPUByName {
		return g.Name == wanted.Name
	}
	return g.DeviceID == *wanted.DeviceID
}

// validateGPU looks for a GPU in each of the places. A provider is not told the zones of a pool of
// capigen.yaml, so unless the pool is known to be in all, it is an error only if none has the GPU.
func (d *discoverer) validateGPU(ctx context.Context, at sdk.Path, wanted config.GPU, places []*config.Place, inAll bool) {
	if d.gpus == nil && !d.call(at, "the list of hosts", func() error { return d.readGPUs(ctx) }) {
		return
	}
	var lacking []string
	for _, place := range places {
		element := place.PrismElement.UUID
		found := slices.DeleteFunc(slices.Clone(d.gpus[strings.ToLower(element)]), func(g device) bool { return !g.is(wanted) })
		if len(found) == 0 {
			lacking = append(lacking, element)
		} else if !slices.ContainsFunc(found, func(g device) bool { return g.Status == "UNUSED" }) {
			d.out.Warning(at, sdk.CodeDoesNotFit, "every such GPU of the Prism Element %.100q is in use", element).
				Hint("the installer refuses this, but a running cluster may be using them itself")
		}
	}
	report := d.out.Warning
	if inAll || len(lacking) == len(places) {
		report = d.out.Error
	}
	for _, element := range lacking {
		report(at, sdk.CodeNotFound, "no host of the Prism Element %.100q has such a GPU", element)
	}
}

func (d *discoverer) readGPUs(ctx context.Context) error {
	var hosts struct {
		Entities []struct {
			Status struct {
				Cluster   reference `json:"cluster_reference"`
				Resources struct {
					GPUs []device `json:"gpu_list"`
				} `json:"resources"`
			} `json:"status"`
		} `json:"entities"`
	}
	if err := d.client.list(ctx, query{Kind: "host"}, &hosts); err != nil {
		return err
	}
	d.gpus = map[string][]device{}
	for _, host := range hosts.Entities {
		element := strings.ToLower(host.Status.Cluster.UUID)
		d.gpus[element] = append(d.gpus[element], host.Status.Resources.GPUs...)
	}
	return nil
}
