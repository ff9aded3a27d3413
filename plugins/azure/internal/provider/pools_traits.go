package provider

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk"
)

var (
	// gpuSeries start the names of the sizes with GPUs, in lowercase.
	gpuSeries = []string{"standard_nc", "standard_nd", "standard_ng", "standard_nv"}
	// updatedPublishers are those whose images the Machine Config Operator knows. A gallery image has none.
	updatedPublishers = []string{"", "azureopenshift", "redhat", "redhat-limited"}
)

func traitsOf(base, spec *machineSpec) sdk.Traits {
	size, publisher := strings.ToLower(spec.VMSize), strings.ToLower(spec.Image.Publisher)
	traits := sdk.Traits{
		GPUs:    slices.ContainsFunc(gpuSeries, func(series string) bool { return strings.HasPrefix(size, series) }),
		Windows: spec.OSDisk.OSType == "Windows",
	}
	if !slices.Contains(updatedPublishers, publisher) && !strings.EqualFold(publisher, base.Image.Publisher) {
		traits.ForeignImage = "an image of the publisher " + spec.Image.Publisher
	}
	return traits
}
