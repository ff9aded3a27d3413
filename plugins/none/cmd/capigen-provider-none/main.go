// Command capigen-provider-none is the capigen provider for platform none.
package main

import (
	"github.com/capigen/capigen/plugins/none/internal/provider"
	"github.com/capigen/capigen/sdk"
)

func main() { sdk.Serve(provider.New()) }
