// Command floor is a provider that returns nothing: what the host and the protocol cost by themselves.
package main

import "github.com/capigen/capigen/sdk"

type none struct{}

func main() {
	sdk.Serve(sdk.Provider[none, none, none]{
		Name:     "floor",
		Version:  "0.1.0",
		Generate: func(*sdk.Request[none, none, none], *sdk.Response) {},
	})
}
