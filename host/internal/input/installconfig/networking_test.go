package installconfig

import (
	"fmt"
	"math/rand/v2"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/input/source"
)

func TestFirstOverlapsAgreesWithComparingEveryPair(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		networks := make([]network, random.IntN(12))
		for i := range networks {
			address := netip.AddrFrom4([4]byte{10, byte(random.Uint32())})
			if random.IntN(4) == 0 {
				address = netip.AddrFrom16([16]byte{0xfd, byte(random.Uint32())})
			}
			networks[i].Prefix = netip.PrefixFrom(address, 9+random.IntN(5)).Masked()
		}
		for i, got := range firstOverlaps(networks) {
			overlaps := func(n network) bool { return n.Overlaps(networks[i].Prefix) }
			if (got < i) != slices.ContainsFunc(networks[:i], overlaps) || !overlaps(networks[got]) {
				t.Fatalf("in %v, network %d is said to overlap network %d", networks, i, got)
			}
		}
	}
}

func BenchmarkManyNetworks(b *testing.B) {
	for _, n := range []int{2000, 20_000} {
		var config strings.Builder
		config.WriteString("networking:\n  machineNetwork:\n")
		for i := range n {
			fmt.Fprintf(&config, "  - cidr: 11.%d.%d.0/24\n", i>>8, i&255)
		}
		file, err := source.Parse([]byte(config.String()), source.Limits{Bytes: 4 << 20, Nodes: 100_000})
		if err != nil {
			b.Fatal(err)
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				Read(file.Root, Options{})
			}
		})
	}
}
