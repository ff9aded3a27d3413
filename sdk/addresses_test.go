package sdk_test

import (
	"fmt"
	"net/netip"

	"github.com/capigen/capigen/sdk"
)

func ExampleSubnet() {
	third := sdk.Subnet(netip.MustParsePrefix("10.0.0.0/16"), 3, 2)
	fmt.Println(third, sdk.AddressAt(third, 5), sdk.LastAddress(third))
	fmt.Println(sdk.Subnet(netip.MustParsePrefix("10.0.0.0/31"), 3, 0).IsValid())
	// Output:
	// 10.0.128.0/18 10.0.128.5 10.0.191.255
	// false
}
