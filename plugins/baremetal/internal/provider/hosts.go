package provider

import (
	"cmp"

	metal3 "github.com/metal3-io/baremetal-operator/apis/metal3.io/v1alpha1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

// kernelArchitectures has the names that a BareMetalHost spells otherwise than a pool.
var kernelArchitectures = map[sdk.Architecture]string{sdk.AMD64: "x86_64", sdk.ARM64: "aarch64"}

// hostResources returns the BareMetalHosts and their Secrets. The arbiters' have files of their own.
func (p *plan) hostResources(out *sdk.Diagnostics) []kube.Resource {
	var arbiters, others []placedHost
	for _, h := range p.hosts {
		if h.pool.Name == sdk.PoolArbiter {
			arbiters = append(arbiters, h)
		} else {
			others = append(others, h)
		}
	}
	return append(p.resources(out, "", others), p.resources(out, "arbiter_", arbiters)...)
}

func (p *plan) resources(out *sdk.Diagnostics, filePrefix string, hosts []placedHost) (resources []kube.Resource) {
	var bareMetalHosts, logins, networks []kube.Object
	for _, h := range hosts {
		bareMetalHosts = append(bareMetalHosts, p.bareMetalHost(h))
		logins = append(logins, bmcSecret(h.Host))
		if h.NetworkSecret() != "" {
			networks = append(networks, networkSecret(h.Host, out))
		}
	}
	add := func(group string, objects []kube.Object) {
		for i, object := range objects {
			resources = append(resources, kube.Resource{File: kube.NumberedFile(filePrefix+group, i, len(objects)), Object: object})
		}
	}
	add("hosts", bareMetalHosts)
	add("host-bmc-secrets", logins)
	add("host-network-config-secrets", networks)
	return resources
}

func (p *plan) bareMetalHost(h placedHost) *metal3.BareMetalHost {
	host := kube.Typed(metal3.GroupVersion, &metal3.BareMetalHost{
		ObjectMeta: metav1.ObjectMeta{Name: h.Name, Labels: map[string]string{}},
		Spec: metal3.BareMetalHostSpec{
			Online: true,
			BMC: metal3.BMCDetails{
				Address:                        h.BMC.Address,
				CredentialsName:                h.BMCSecret(),
				DisableCertificateVerification: h.BMC.DisableCertificateVerification,
			},
			BootMACAddress:                 h.BootMACAddress,
			BootMode:                       h.Boot(),
			HardwareProfile:                h.HardwareProfile,
			RootDeviceHints:                (*metal3.RootDeviceHints)(h.RootDeviceHints),
			PreprovisioningNetworkDataName: h.NetworkSecret(),
		},
	})
	if h.HardwareProfile == "" || h.HardwareProfile == "default" {
		host.Spec.HardwareProfile = "unknown"
	}
	if p.Profile.HostArchitecture {
		host.Spec.Architecture = cmp.Or(kernelArchitectures[h.pool.Architecture], string(h.pool.Architecture))
	}
	if p.Profile.HostStreams {
		host.Labels[streamLabel] = p.OSImageStream()
	}
	if h.machine == "" {
		// The installer takes this off once the control plane is up.
		host.Annotations = map[string]string{metal3.PausedAnnotation: ""}
		return host
	}
	host.Labels[roleLabel] = "control-plane"
	host.Spec.ConsumerRef = &corev1.ObjectReference{
		APIVersion: machinev1beta1.GroupVersion.String(), Kind: "Machine", Namespace: kube.MachineAPINamespace, Name: h.machine,
	}
	host.Spec.CustomDeploy = &metal3.CustomDeploy{Method: deployMethod}
	host.Spec.UserData = &corev1.SecretReference{Name: userDataSecret(h.pool.Name)}
	return host
}
