// Command capigen-provider-azure is capigen's provider for Microsoft Azure.
package main

import (
	"github.com/capigen/capigen/plugins/azure/internal/provider"
	"github.com/capigen/capigen/sdk"
)

func main() {
	sdk.Serve(provider.New())
}
