// Command capigen-provider-baremetal is capigen's provider for bare metal.
package main

import (
	"github.com/capigen/capigen/plugins/baremetal/internal/provider"
	"github.com/capigen/capigen/sdk"
)

func main() {
	sdk.Serve(provider.New())
}
