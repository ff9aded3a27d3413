package provider

import (
	"strconv"

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
)

// clusterName is numbered even if there is one vCenter.
func (p *plan) clusterName(v *config.VCenter) string { return p.InfraID + "-" + strconv.Itoa(v.Index) }

func secretName(v *config.VCenter) string { return "vsphere-creds-" + strconv.Itoa(v.Index) }

func ipPoolName(i int) string { return "default-" + strconv.Itoa(i) }
