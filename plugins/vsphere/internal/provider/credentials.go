package provider

import (
	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
)

// credentials is the data of each vCenter's Secret. It is empty if no Secret is wanted.
type credentials map[*config.VCenter]map[string][]byte

func loadCredentials(c *config.Cluster, out *sdk.Response) credentials {
	if !c.Wanted.ClusterAPI || !c.Wanted.Secrets {
		return nil
	}
	creds := credentials{}
	for _, v := range c.VCenters {
		v.LoadLogin(c.Env, &out.Diagnostics, "only the Secrets need it: `--secrets omit` leaves them out")
		creds[v] = map[string][]byte{"username": []byte(v.User.Value), "password": []byte(v.Password.Value)}
	}
	return creds
}
