// Command capigen-provider-nutanix is capigen's provider for Nutanix.
package main

import (
	"github.com/capigen/capigen/plugins/nutanix/internal/provider"
	"github.com/capigen/capigen/sdk"
)

func main() {
	sdk.Serve(provider.New())
}
