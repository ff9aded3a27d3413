// Command capigen-provider-external is the capigen provider for platform external.
package main

import (
	"github.com/capigen/capigen/plugins/external/internal/provider"
	"github.com/capigen/capigen/sdk"
)

func main() { sdk.Serve(provider.New()) }
