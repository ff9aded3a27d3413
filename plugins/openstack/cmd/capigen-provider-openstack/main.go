// Command capigen-provider-openstack is capigen's provider for OpenStack.
package main

import (
	"github.com/capigen/capigen/plugins/openstack/internal/provider"
	"github.com/capigen/capigen/sdk"
)

func main() { sdk.Serve(provider.New()) }
