package sdk

// ProxyEnv returns the variables that choose a proxy for net/http, for [Provider.DiscoverEnv].
func ProxyEnv() []string {
	return []string{"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy"}
}
