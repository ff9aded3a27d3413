package sdk_test

import (
	"slices"
	"testing"

	"github.com/capigen/capigen/sdk"
)

func TestHardwareOfAnotherArchitectureCannotWork(t *testing.T) {
	t.Parallel()
	var out sdk.Diagnostics
	sdk.PoolSpec{Architecture: sdk.AMD64}.CheckHardware(&out, sdk.Field("type"), "tiny", sdk.Hardware{Architecture: sdk.ARM64, CPUs: 1})
	var got []sdk.Code
	for _, d := range out.Proto() {
		got = append(got, sdk.Code(d.GetCode()))
	}
	if want := []sdk.Code{sdk.CodeCannotWork, sdk.CodeRisky}; !slices.Equal(got, want) {
		t.Errorf("got the codes %q, want %q", got, want)
	}
}

func TestSizeChecks(t *testing.T) {
	t.Parallel()
	master := sdk.PoolSpec{Name: sdk.PoolMaster}
	for name, c := range map[string]struct {
		pool               sdk.PoolSpec
		cpus, memory, disk int
		want               []string
	}{
		"unknown":        {pool: master},
		"least master":   {master, 4, 16384, 100, nil},
		"least worker":   {sdk.PoolSpec{}, 2, 8192, 100, nil},
		"a worker's CPU": {master, 2, 0, 0, []string{"OpenShift needs 4 CPUs for a control-plane machine, not 2"}},
		"just too small": {sdk.PoolSpec{}, 1, 8191, 99, []string{
			"OpenShift needs 2 CPUs for a compute machine, not 1",
			"OpenShift needs 8192 MiB of memory for a compute machine, not 8191",
			"OpenShift needs a disk of 100 GiB, not 99",
		}},
	} {
		var out sdk.Diagnostics
		c.pool.CheckCPUs(&out, sdk.Field("cpus"), c.cpus)
		c.pool.CheckMemory(&out, sdk.Field("memory"), int64(c.memory))
		sdk.CheckDiskSize(&out, sdk.Field("disk"), c.disk)
		var got []string
		for _, d := range out.Proto() {
			got = append(got, d.GetSummary())
		}
		if !slices.Equal(got, c.want) || out.HasErrors() {
			t.Errorf("%s: got %q, want the warnings %q", name, got, c.want)
		}
	}
}
