package pools

import (
	"strings"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// installerGroup is the API group of objects that exist only as names in the installer's
// own files, such as the pool of a static address. No controller serves it.
const installerGroup = "installer.openshift.io"

// checkInstallerReferences reports a new set whose machines would wait forever for such an object.
func (b *builder) checkInstallerReferences(s *set) {
	spec := s.base.ProviderSpec()
	keys, found := listWithInstallerReference(spec)
	if !found || b.specsUnknown || !spec.Get(keys...).Equal(s.object.ProviderSpec().Get(keys...)) {
		return
	}
	b.refuse(s.pool.Path.Child("name"), sdk.CodeConflict, sdk.CodeCannotWork,
		"its base takes addresses from a pool of %s, which nothing serves, so new machines would get none", installerGroup).
		Hint("replace %s under platform.%s.providerSpec", strings.Join(keys, "."), b.provider.Platform)
}

// listWithInstallerReference returns the keys of the outermost list around such a reference.
func listWithInstallerReference(n *tree.Node) (keys []string, found bool) {
	if n.Get("group").Str() == installerGroup {
		return nil, true
	}
	for _, child := range n.Items() {
		if keys, found := listWithInstallerReference(child); found && n.Kind == tree.List {
			return nil, true
		} else if found {
			return append([]string{child.Key}, keys...), true
		}
	}
	return nil, false
}

// addressKey matches the fields of a provider spec that give a machine a static address.
var addressKey = text.Pattern(`(?i)^(ipAddrs|ipAddress|fixedIp)$`)

func staticAddresses(n *tree.Node) (addresses []string) {
	if addressKey().MatchString(n.Key) {
		for _, value := range append([]*tree.Node{n}, n.Children...) {
			if address, _, _ := strings.Cut(value.Str(), "/"); address != "" {
				addresses = append(addresses, address)
			}
		}
		return addresses
	}
	for _, child := range n.Children {
		addresses = append(addresses, staticAddresses(child)...)
	}
	return addresses
}

// checkAddresses reports a static address that more than one machine would get.
func (b *builder) checkAddresses(s *set) {
	if b.specsUnknown || !s.object.HasProviderSpec() {
		return
	}
	report := func(format string, args ...any) {
		b.out.Warning(s.pool.Path.Child("name"), sdk.CodeCannotWork, format, args...).
			Hint("give each set one machine and its own address under sets, or replace the network devices under platform.%s.providerSpec",
				b.provider.Platform)
	}
	most := s.object.Get(machineset.Replicas).Int()
	if s.bounds != nil {
		most = int(s.bounds.most)
	}
	for _, address := range staticAddresses(s.object.ProviderSpec()) {
		if other := b.addresses[address]; other != nil && other != s {
			report("gives %s the static address %s, which %s has", s.name, address, other.name)
			return
		}
		b.addresses[address] = s
		if most > 1 {
			report("gives all %d machines of %s the static address %s", most, s.name, address)
			return
		}
	}
}
