// Package installconfig reads the fields of an install-config that all platforms
// share: their schema, aliases, defaults and checks. It knows no platform.
package installconfig

import (
	"cmp"
	"maps"
	"net/netip"
	"reflect"
	"slices"
	"sync"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/schema"
	"github.com/capigen/capigen/sdk/unstable/text"
)

// file is all that users may write. It adds to the SDK's types the fields that
// no provider needs.
type file struct {
	APIVersion string `json:"apiVersion" required:"true" enum:"v1,v1beta3,v1beta4" doc:"Version of this file's format; all three are read alike."`
	Kind       string `json:"kind" doc:"Ignored."`
	sdk.InstallConfig
	Metadata   metadata   `json:"metadata" required:"true" doc:"Names the cluster."`
	Networking networking `json:"networking" doc:"The cluster's networks."`

	Platform     map[string]any `json:"platform" required:"true" doc:"One key, the name of a provider, with that platform's settings."`
	ControlPlane controlPlane   `json:"controlPlane" doc:"The machines that run the control plane."`
	Compute      []computePool  `json:"compute" doc:"The pools of machines that run workloads. A default one named worker is added if there is none."`
	Arbiter      *arbiter       `json:"arbiter" since:"4.19" noEffect:"true" doc:"The third member of a two-node cluster's etcd. Not on a cloud."`

	PullSecret          string         `json:"pullSecret" secret:"true" doc:"Registry credentials, as JSON. Optional: no object holds them, and no provider sees them."`
	ImageDigestSources  []digestMirror `json:"imageDigestSources" doc:"Mirrors of the release images."`
	ImageContentSources []mirror       `json:"imageContentSources" deprecated:"true" doc:"Use imageDigestSources."`
	PKI                 *pki           `json:"pki" since:"4.23" noEffect:"true" doc:"The keys of the cluster's certificates. It needs the feature gate ConfigurablePKI, and changes no object."`
	CPUPartitioningMode string         `json:"cpuPartitioningMode" doc:"None, or AllNodes to keep CPUs for the cluster's own work."`
}

// metadata is Kubernetes' ObjectMeta, of which only the name counts.
type metadata struct {
	sdk.Metadata
	GenerateName               string            `json:"generateName" doc:"Ignored."`
	Namespace                  string            `json:"namespace" doc:"Ignored."`
	SelfLink                   string            `json:"selfLink" doc:"Ignored."`
	UID                        string            `json:"uid" doc:"Ignored."`
	ResourceVersion            string            `json:"resourceVersion" doc:"Ignored."`
	Generation                 int64             `json:"generation" doc:"Ignored."`
	CreationTimestamp          string            `json:"creationTimestamp" doc:"Ignored."`
	DeletionTimestamp          string            `json:"deletionTimestamp" doc:"Ignored."`
	DeletionGracePeriodSeconds int64             `json:"deletionGracePeriodSeconds" doc:"Ignored."`
	Labels                     map[string]string `json:"labels" doc:"Ignored."`
	Annotations                map[string]string `json:"annotations" doc:"Ignored."`
	OwnerReferences            []map[string]any  `json:"ownerReferences" doc:"Ignored."`
	Finalizers                 []string          `json:"finalizers" doc:"Ignored."`
	ManagedFields              []map[string]any  `json:"managedFields" doc:"Ignored."`
}

type networking struct {
	sdk.Networking
	ClusterNetwork []clusterNetwork `json:"clusterNetwork" doc:"Networks that hold the pods; 10.128.0.0/14 with hostPrefix 23 when absent."`

	Type            string           `json:"type" deprecated:"true" doc:"Use networkType."`
	MachineCIDR     netip.Prefix     `json:"machineCIDR" deprecated:"true" doc:"Use machineNetwork."`
	ServiceCIDR     netip.Prefix     `json:"serviceCIDR" deprecated:"true" doc:"Use serviceNetwork."`
	ClusterNetworks []clusterNetwork `json:"clusterNetworks" deprecated:"true" doc:"Use clusterNetwork."`

	OVNKubernetesConfig *struct {
		IPv4 struct {
			InternalJoinSubnet netip.Prefix `json:"internalJoinSubnet" doc:"A network that OVN uses inside the cluster; 100.64.0.0/16 when absent."`
		} `json:"ipv4" doc:"Settings for IPv4."`
	} `json:"ovnKubernetesConfig" doc:"Settings of the network plugin. They change no object."`
}

type clusterNetwork struct {
	sdk.ClusterNetwork
	HostSubnetLength int32 `json:"hostSubnetLength" deprecated:"true" doc:"Use hostPrefix, which is 32 (IPv6: 128) less this."`
}

type pool struct {
	sdk.PoolSpec
	Platform  map[string]any  `json:"platform" doc:"The pool's own machine settings, under the name of the cluster's platform."`
	DiskSetup []sdk.DiskSetup `json:"diskSetup" since:"4.20" noEffect:"true" doc:"What the pool's further disks are for. It needs the feature gate MultiDiskSetup, and changes no object."`
	Fencing   *fencing        `json:"fencing" doc:"How the nodes of a two-node cluster power each other off. It changes no object, and from 4.19 no cloud can have it."`
}

type controlPlane struct {
	pool
	Name     string `json:"name" doc:"Ignored: the control plane is always named master."`
	Replicas int32  `json:"replicas" min:"1" max:"99" default:"3" doc:"Number of machines."`
}

type arbiter struct {
	pool
	Name     string `json:"name" doc:"Ignored: it is always named arbiter."`
	Replicas int32  `json:"replicas" min:"0" default:"0" doc:"Number of machines."`
}

type computePool struct {
	pool
	Name string `json:"name" required:"true" enum:"worker,edge" doc:"worker, or edge on a platform that has edge zones."`
}

type mirror struct {
	Source  string   `json:"source" required:"true" doc:"The repository or registry that is mirrored."`
	Mirrors []string `json:"mirrors" doc:"Repositories or registries with the same images."`
}

type digestMirror struct {
	mirror
	SourcePolicy string `json:"sourcePolicy" since:"4.21" noEffect:"true" enum:"NeverContactSource,AllowContactingSource" doc:"Whether the source is tried when no mirror answers."`
}

// commonSchema is shared, and never changed.
var commonSchema = sync.OnceValue(Schema)

// Schema returns the schema of the common fields. Its platform mappings take anything.
func Schema() *schema.Schema {
	s, err := schema.Derive(reflect.TypeFor[file]())
	if err != nil {
		panic(err) // the types above are wrong, as any test would show
	}
	return s
}

// IsPublicKey reports whether key names a common field that holds no secret.
func IsPublicKey(key string) bool {
	var has func(s *schema.Schema) bool
	has = func(s *schema.Schema) bool {
		if s.Items != nil {
			return has(s.Items)
		}
		if p := s.Properties[key]; p != nil {
			return !p.HoldsSecret()
		}
		return slices.ContainsFunc(slices.Collect(maps.Values(s.Properties)), has)
	}
	return has(commonSchema())
}

// SchemaWith returns the schema of an install-config for any of the platforms.
func SchemaWith(platforms map[string]Sections) *schema.Schema {
	root := Schema()
	platform, pools := platformSlots(root)
	for _, slot := range append(pools, platform) {
		slot.Properties, slot.Additional = map[string]*schema.Schema{}, false
		for name, sections := range platforms {
			own := sections.Pool
			if slot == platform {
				own = sections.Platform
			}
			section := *cmp.Or(own, &schema.Schema{})
			section.Description = cmp.Or(section.Description, "Settings for platform "+name+".")
			slot.Properties[name] = &section
		}
	}
	return root
}

// platformSlots returns the mappings of a [Schema] whose one key is a provider's name.
func platformSlots(s *schema.Schema) (platform *schema.Schema, pools []*schema.Schema) {
	return s.Properties["platform"], []*schema.Schema{
		s.Properties["controlPlane"].Properties["platform"],
		s.Properties["compute"].Items.Properties["platform"],
	}
}

// notInObjects matches the paths of the fields whose values stay with the installer.
var notInObjects = text.Pattern(`(?i)^(pullSecret|image(Digest|Content)Sources|bootstrapInPlace|cpuPartitioningMode|kind|pki|` +
	`metadata\.(labels|annotations|namespace)|[^.]+\.(fencing|diskSetup))($|[.\[])`)

// ReachesObjects reports whether the value at a path of an install-config may be in an object.
func ReachesObjects(path string) bool { return !notInObjects().MatchString(path) }
