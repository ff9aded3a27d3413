package installconfig

import (
	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk/unstable/text"
)

var machineSetLine = text.Pattern(`(?m)^[-\s]*"?kind"?: *"?MachineSet\b`)

// Identify returns the one error to give for a file that is something else than an
// install-config, or nil. root is nil if the file did not parse, as a stream does not.
func Identify(root *source.Node, data []byte) *source.Error {
	if root.Find("baseDomain") != nil || root.Find("platform") != nil {
		return nil
	}
	other := &source.Error{Code: conform.CodeWrongType}
	switch kind := root.Find("kind"); {
	case machineSetLine().Match(data):
		other.Summary = "this is a dump of MachineSets, not an install-config"
		other.Hint = "`capigen import FILE DIR` takes it, and so does `capigen diff --live FILE`"
	case root.Find("data", "install-config") != nil:
		other.Summary = "this is a ConfigMap that holds an install-config"
		other.Hint = "`oc extract -n kube-system configmap/cluster-config-v1 --to=-` prints that"
	case kind != nil && kind.Text != "InstallConfig":
		other.Summary = "this is a Kubernetes object, not an install-config"
	default:
		return nil
	}
	return other
}
