package discover

import (
	"testing"

	"github.com/capigen/capigen/plugins/gcp/internal/config"
)

func TestBaseURL(t *testing.T) {
	t.Parallel()
	for want, platform := range map[string]config.Platform{
		"https://compute.sovereign.invalid/compute/v1/":    {Endpoint: &config.Endpoint{Name: "psc"}},
		"https://compute-psc.p.googleapis.com/compute/v1/": {Endpoint: &config.Endpoint{Name: "psc", ClusterUseOnly: new(false)}},
		"https://own.invalid/v1/": {
			ServiceEndpoints: []config.ServiceEndpoint{{Name: "Compute", URL: "https://own.invalid/v1"}},
		},
	} {
		d := discoverer{Cluster: &config.Cluster{Request: &config.Request{Platform: platform}}}
		if got := d.baseURL(config.Compute, &login{universe: "sovereign.invalid"}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
