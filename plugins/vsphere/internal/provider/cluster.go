package provider

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	capv "sigs.k8s.io/cluster-api-provider-vsphere/api/govmomi/v1beta1" //nolint:staticcheck // the version that the installer writes

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk/kube"
)

func (p *plan) cluster(v *config.VCenter) kube.Resource {
	return kube.Resource{
		File: fmt.Sprintf("01_vsphere-cluster-%d.yaml", v.Index),
		Name: p.clusterName(v),
		Object: &capv.VSphereCluster{Spec: capv.VSphereClusterSpec{
			Server: "https://" + v.Server.Value,
			ControlPlaneEndpoint: capv.APIEndpoint{
				// Not the cluster domain: the installer keeps a final dot here.
				Host: "api." + p.Config.Metadata.Name + "." + p.Config.BaseDomain,
				Port: kube.APIServerPort,
			},
			IdentityRef: &capv.VSphereIdentityReference{Kind: capv.SecretKind, Name: secretName(v)},
		}},
	}
}

func (c credentials) secret(v *config.VCenter) kube.Resource {
	return kube.Resource{File: "01_" + secretName(v) + ".yaml", Name: secretName(v), Object: &corev1.Secret{Data: c[v]}}
}
