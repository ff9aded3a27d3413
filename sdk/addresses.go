package sdk

import (
	"encoding/binary"
	"math/bits"
	"net/netip"
)

// Subnet halves an IPv4 network until there are at least count pieces, and returns
// piece i. The result is not valid if the network is too small, or not valid itself.
func Subnet(network netip.Prefix, count, i int) netip.Prefix {
	length := network.Bits() + bits.Len(uint(count-1))
	if !network.IsValid() || length > 32 {
		return netip.Prefix{}
	}
	address := network.Addr().As4()
	binary.BigEndian.PutUint32(address[:], binary.BigEndian.Uint32(address[:])+uint32(i)<<(32-length)) //nolint:gosec // i is an index
	return netip.PrefixFrom(netip.AddrFrom4(address), length)
}

// AddressAt returns a network's own address plus a small offset. That may be outside the network.
func AddressAt(network netip.Prefix, offset int) netip.Addr {
	address := network.Masked().Addr()
	for range offset {
		address = address.Next()
	}
	return address
}

// LastAddress returns a network's highest address.
func LastAddress(network netip.Prefix) netip.Addr {
	bytes := network.Addr().AsSlice()
	for bit := network.Bits(); bit < 8*len(bytes); bit++ {
		bytes[bit/8] |= 0x80 >> (bit % 8)
	}
	address, _ := netip.AddrFromSlice(bytes)
	return address
}
