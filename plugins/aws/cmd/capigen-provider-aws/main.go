// Command capigen-provider-aws is capigen's provider for Amazon Web Services.
package main

import (
	"github.com/capigen/capigen/plugins/aws/internal/provider"
	"github.com/capigen/capigen/sdk"
)

func main() { sdk.Serve(provider.New()) }
