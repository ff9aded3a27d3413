package kube

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	machinev1 "github.com/openshift/api/machine/v1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/capigen/capigen/sdk"
)

const (
	clusterLabel = "machine.openshift.io/cluster-api-cluster"
	roleLabel    = "machine.openshift.io/cluster-api-machine-role"
	typeLabel    = "machine.openshift.io/cluster-api-machine-type"
	setLabel     = "machine.openshift.io/cluster-api-machineset"
)

// MachineAPI is a cloud's share of the objects under openshift/. A provider spec
// is the cloud's own description of a machine; [Typed] gives it its apiVersion and kind.
type MachineAPI struct {
	// InfraID and OSStream are the cluster's. [NewMachineAPI] sets them.
	InfraID, OSStream string
	// Masters are the provider specs of the control-plane machines, in order.
	Masters []runtime.Object
	// Arbiters are those of the machines of [sdk.Cluster.Arbiter].
	Arbiters []runtime.Object
	// ControlPlaneSet is what replaces a master. It is left out for a single master.
	ControlPlaneSet ControlPlaneSet
	// MachineSets are those of all compute pools, in order.
	MachineSets []MachineSet
	// ClusterAPISets are those of the compute pools that Cluster API manages instead.
	ClusterAPISets []ClusterAPISet
	// ZoneKeys lead to each field of a provider spec that says where a machine is,
	// as {"placement", "zone"} does. `capigen diff` calls out a MachineSet in which
	// one of them changes. The default is [sdk.Pools.ZoneFields].
	ZoneKeys [][]string
	// Workers are the provider specs of compute machines that no set owns.
	Workers []runtime.Object
	// Resources are any other objects, such as the credentials Secret that the provider specs
	// name. One that is not a Secret or a ConfigMap needs its apiVersion and kind, and its
	// kind belongs in [sdk.Provider.MachineAPIKinds].
	Resources []Resource

	profile profile
}

// NewMachineAPI returns a MachineAPI that names and labels its objects for the cluster and its release.
func NewMachineAPI(c *sdk.Cluster) MachineAPI {
	return MachineAPI{InfraID: c.InfraID, OSStream: c.OSStream(), profile: profiles.At(c.Release)}
}

// ControlPlaneSet is a cloud's share of the ControlPlaneMachineSet.
type ControlPlaneSet struct {
	// ProviderSpec is a master's, without what FailureDomains supplies. If it is nil,
	// there is no ControlPlaneMachineSet.
	ProviderSpec runtime.Object
	// FailureDomains may be nil.
	FailureDomains *machinev1.FailureDomains
}

// A MachineSet is the machines that one compute pool has in one place.
type MachineSet struct {
	Name string
	// Pool is the pool's name, which becomes the machines' role.
	Pool         string
	Replicas     int32
	ProviderSpec runtime.Object
	// Zone is the name by which a pool of capigen.yaml chooses the set. It is needed only
	// if no field of [MachineAPI.ZoneKeys] whose key ends in "zone" or "Zone" has it.
	Zone string
	// RoleLabels puts the role on the set itself as well as on its machines.
	RoleLabels bool
	// NodeLabels and Taints go on the set's nodes.
	NodeLabels map[string]string
	Taints     []corev1.Taint
}

// MachineName returns the name of a pool's machine i, in both API families.
func MachineName(infraID, pool string, i int) string {
	return infraID + "-" + pool + "-" + strconv.Itoa(i)
}

// UserDataSecret returns the name of the Secret that the machines of a pool boot from.
func UserDataSecret(pool string) string {
	if pool == sdk.PoolMaster {
		return "master-user-data"
	}
	return "worker-user-data"
}

// AddTo adds the Machines, the ControlPlaneMachineSet and the MachineSets to out. A provider
// spec with no apiVersion or kind, or whose Go type lacks one of ZoneKeys, is reported as
// [sdk.CodeProviderBug].
func (m MachineAPI) AddTo(out *sdk.Response) {
	if !m.check(out) {
		return
	}
	for i, spec := range m.Masters {
		out.Add(sdk.Object{Path: numberedFile("master-machines", i, len(m.Masters)), Value: m.machine(sdk.PoolMaster, i, spec)})
	}
	for i, spec := range m.Arbiters {
		out.Add(sdk.Object{Path: numberedFile("arbiter-machines", i, len(m.Arbiters)), Value: m.machine(sdk.PoolArbiter, i, spec)})
	}
	if n := len(m.Masters); n > 1 && m.ControlPlaneSet.ProviderSpec != nil {
		if n != 3 && n != 5 {
			out.Warning(sdk.Field("controlPlane", "replicas"), sdk.CodeRefusedByAPIServer,
				"an API server takes a ControlPlaneMachineSet of 3 or 5 replicas, not %d", n)
		}
		out.Add(sdk.Object{Path: "openshift/99_openshift-machine-api_master-control-plane-machine-set.yaml", Value: m.controlPlaneSet()})
	}
	zone := m.zoneFields(out)
	for i, set := range m.MachineSets {
		path := numberedFile("worker-machineset", i, len(m.MachineSets))
		out.Add(sdk.Object{Path: path, Value: m.machineSet(set), Zone: zone, ZoneName: set.Zone})
	}
	m.addClusterAPISets(out)
	count := len(m.MachineSets)
	if m.profile.padWorkersByOwnCount {
		count = len(m.Workers)
	}
	for i, spec := range m.Workers {
		out.Add(sdk.Object{Path: numberedFile("worker-machines", i, count), Value: m.machine(sdk.PoolWorker, i, spec)})
	}
	for _, r := range m.Resources {
		out.Add(m.resource(r))
	}
}

func (m MachineAPI) zoneFields(out *sdk.Response) []sdk.Path {
	spec := sdk.Field("spec", "template", "spec", "providerSpec", "value")
	if len(m.ZoneKeys) == 0 {
		return out.ZoneFields(spec)
	}
	var fields []sdk.Path
	for _, keys := range m.ZoneKeys {
		fields = append(fields, spec.Child(keys...))
	}
	return fields
}

func (m MachineAPI) resource(r Resource) sdk.Object {
	name := cmp.Or(r.Name, r.Object.GetName(), m.InfraID)
	r.Object.SetName(name)
	if _, isNamespace := r.Object.(*corev1.Namespace); !isNamespace && !r.ClusterScoped {
		r.Object.SetNamespace(cmp.Or(r.Object.GetNamespace(), MachineAPINamespace))
	}
	kind := strings.ToLower(r.Object.GetObjectKind().GroupVersionKind().Kind)
	return sdk.Object{Path: "openshift/" + cmp.Or(r.File, "99_"+kind+"_"+name+".yaml"), Value: r.Object}
}

// NumberedFile returns the installer's name for file i of a group of count, for [Resource.File].
// It pads i to as many digits as count has.
func NumberedFile(group string, i, count int) string {
	return fmt.Sprintf("99_openshift-cluster-api_%s-%0*d.yaml", group, len(strconv.Itoa(count)), i)
}

func numberedFile(group string, i, count int) string {
	return "openshift/" + NumberedFile(group, i, count)
}

func (m MachineAPI) machine(pool string, i int, spec runtime.Object) *machinev1beta1.Machine {
	return Typed(machinev1beta1.GroupVersion, &machinev1beta1.Machine{
		ObjectMeta: machineMeta(MachineName(m.InfraID, pool, i), m.machineLabels(pool)),
		Spec:       machineSpec(spec),
	})
}

func (m MachineAPI) controlPlaneSet() *machinev1.ControlPlaneMachineSet {
	return Typed(machinev1.GroupVersion, &machinev1.ControlPlaneMachineSet{
		ObjectMeta: machineMeta("cluster", m.setLabels()),
		Spec: machinev1.ControlPlaneMachineSetSpec{
			State:    machinev1.ControlPlaneMachineSetStateActive,
			Replicas: new(int32(len(m.Masters))), //nolint:gosec // at most 99
			Selector: metav1.LabelSelector{MatchLabels: m.roleLabels(sdk.PoolMaster)},
			Template: machinev1.ControlPlaneMachineSetTemplate{
				MachineType: machinev1.OpenShiftMachineV1Beta1MachineType,
				OpenShiftMachineV1Beta1Machine: &machinev1.OpenShiftMachineV1Beta1MachineTemplate{
					FailureDomains: m.ControlPlaneSet.FailureDomains,
					ObjectMeta:     machinev1.ControlPlaneMachineSetTemplateObjectMeta{Labels: m.machineLabels(sdk.PoolMaster)},
					Spec:           machineSpec(m.ControlPlaneSet.ProviderSpec),
				},
			},
		},
	})
}

func (m MachineAPI) machineSet(set MachineSet) *machinev1beta1.MachineSet {
	ownLabels := m.setLabels()
	if set.RoleLabels {
		ownLabels = m.machineLabels(set.Pool)
	}
	machineLabels := m.machineLabels(set.Pool)
	machineLabels[setLabel] = set.Name

	spec := machineSpec(set.ProviderSpec)
	spec.Labels, spec.Taints = set.NodeLabels, set.Taints
	return Typed(machinev1beta1.GroupVersion, &machinev1beta1.MachineSet{
		ObjectMeta: machineMeta(set.Name, ownLabels),
		Spec: machinev1beta1.MachineSetSpec{
			Replicas: &set.Replicas,
			Selector: metav1.LabelSelector{MatchLabels: map[string]string{clusterLabel: m.InfraID, setLabel: set.Name}},
			Template: machinev1beta1.MachineTemplateSpec{ObjectMeta: machinev1beta1.ObjectMeta{Labels: machineLabels}, Spec: spec},
		},
	})
}

func (m MachineAPI) roleLabels(pool string) map[string]string {
	return map[string]string{clusterLabel: m.InfraID, roleLabel: pool, typeLabel: pool}
}

func (m MachineAPI) machineLabels(pool string) map[string]string {
	return withOSStream(m.roleLabels(pool), m.OSStream)
}

func (m MachineAPI) setLabels() map[string]string {
	return withOSStream(map[string]string{clusterLabel: m.InfraID}, m.OSStream)
}

func machineMeta(name string, labels map[string]string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: name, Namespace: MachineAPINamespace, Labels: labels}
}

func machineSpec(providerSpec runtime.Object) machinev1beta1.MachineSpec {
	return machinev1beta1.MachineSpec{ProviderSpec: machinev1beta1.ProviderSpec{Value: &runtime.RawExtension{Object: providerSpec}}}
}
