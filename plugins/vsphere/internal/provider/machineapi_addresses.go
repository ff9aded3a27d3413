package provider

import (
	"fmt"
	"net/netip"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ipamv1 "sigs.k8s.io/cluster-api/api/ipam/v1beta1" //nolint:staticcheck // the version that the installer writes

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

// The pools that static addresses seem to come from. No such object exists, and no
// controller serves them: each claim is written already bound.
const (
	ipPoolGroup = "installer.openshift.io"
	ipPoolKind  = "IPPool"
)

// addresses returns an IPAddress and its claim for each static address of the pool.
func (p *plan) addresses(pool placedPool) (objects []sdk.Object) {
	if !p.staticAddresses() {
		return nil
	}
	version := ipamv1.GroupVersion
	if p.Config.GateOn(p.Profile.IPAMv1beta2) {
		version.Version = "v1beta2" // the fields below are the same in both
	}
	for i, m := range pool.machines {
		for j, text := range m.static.IPAddrs {
			// The Machine API looks for this name; 0 is the network device.
			name := fmt.Sprintf("%s-claim-0-%d", kube.MachineName(p.InfraID, pool.Name, i), j)
			ipPool := corev1.TypedLocalObjectReference{APIGroup: new(ipPoolGroup), Kind: ipPoolKind, Name: ipPoolName(j)}
			meta := metav1.ObjectMeta{Name: name, Namespace: kube.MachineAPINamespace}
			self := corev1.LocalObjectReference{Name: name}
			asWritten, _, _ := strings.Cut(text, "/")

			claim := kube.Typed(version, &ipamv1.IPAddressClaim{
				ObjectMeta: meta,
				Spec:       ipamv1.IPAddressClaimSpec{PoolRef: ipPool},
				Status:     ipamv1.IPAddressClaimStatus{AddressRef: self},
			})
			claim.Finalizers = []string{"machine.openshift.io/ip-claim-protection"}
			address := kube.Typed(version, &ipamv1.IPAddress{
				ObjectMeta: meta,
				Spec: ipamv1.IPAddressSpec{
					ClaimRef: self,
					PoolRef:  ipPool,
					Address:  asWritten,
					Prefix:   netip.MustParsePrefix(text).Bits(),
					Gateway:  m.static.Gateway,
				},
			})
			objects = append(objects,
				sdk.Object{Path: "openshift/99_openshift-machine-api_claim-" + name + ".yaml", Value: claim, KeepStatus: true},
				sdk.Object{Path: "openshift/99_openshift-machine-api_address-" + name + ".yaml", Value: address},
			)
		}
	}
	return objects
}
