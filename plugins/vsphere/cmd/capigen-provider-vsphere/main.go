// Command capigen-provider-vsphere is capigen's provider for VMware vSphere.
package main

import (
	"github.com/capigen/capigen/plugins/vsphere/internal/provider"
	"github.com/capigen/capigen/sdk"
)

func main() {
	sdk.Serve(provider.New())
}
