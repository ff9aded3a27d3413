// Command capigen-provider-gcp is capigen's provider for Google Cloud.
package main

import (
	"github.com/capigen/capigen/plugins/gcp/internal/provider"
	"github.com/capigen/capigen/sdk"
)

func main() { sdk.Serve(provider.New()) }
