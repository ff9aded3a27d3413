package discover_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// TestMain keeps the developer's own settings from leading the SDK anywhere but to a fake.
func TestMain(m *testing.M) {
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "AWS_") || strings.HasSuffix(strings.ToUpper(name), "_PROXY") {
			_ = os.Unsetenv(name)
		}
	}
	m.Run()
}

// An item is one resource: its XML, and the values that requests select it by.
type item struct {
	xml  string
	keys map[string]string
}

// A list is what one EC2 action describes.
type list struct {
	element string
	// idParameter selects items by their key "id"; an unknown one gives the error code notFound.
	idParameter, notFound string
	items                 []item
}

func (l *list) add(keys map[string]string, format string, args ...any) {
	l.items = append(l.items, item{fmt.Sprintf(format, args...), keys})
}

// A fakeAWS speaks the query protocols of EC2 and IAM. It sends one item to a page.
type fakeAWS struct {
	*httptest.Server
	lists map[string]*list
	// faults take over an action's calls, for as long as they return true.
	faults map[string]fault

	mu    sync.Mutex
	calls map[string]int
}

// A fault gets the number of the call, from 1.
type fault func(w http.ResponseWriter, r *http.Request, call int) bool

func newFake(t *testing.T, faults map[string]fault) *fakeAWS {
	t.Helper()
	return startFake(t, httptest.NewServer, faults)
}

func startFake(t *testing.T, start func(http.Handler) *httptest.Server, faults map[string]fault) *fakeAWS {
	t.Helper()
	f := &fakeAWS{lists: account(), faults: faults, calls: map[string]int{}}
	f.Server = start(f)
	t.Cleanup(f.Close)
	return f
}

// environ leads the SDK to the fake, with made-up keys and none of this machine's.
func (f *fakeAWS) environ(t *testing.T) []string {
	t.Helper()
	absent := filepath.Join(t.TempDir(), "absent")
	return []string{
		"AWS_ENDPOINT_URL=" + f.URL, "AWS_EC2_METADATA_DISABLED=true",
		"AWS_ACCESS_KEY_ID=AKIDMADEUP", "AWS_SECRET_ACCESS_KEY=made-up",
		"AWS_CONFIG_FILE=" + absent, "AWS_SHARED_CREDENTIALS_FILE=" + absent,
	}
}

// count returns the number of calls whose actions start with the prefix.
func (f *fakeAWS) count(prefix string) (n int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for action, calls := range f.calls {
		if strings.HasPrefix(action, prefix) {
			n += calls
		}
	}
	return n
}

func (f *fakeAWS) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	action := r.FormValue("Action")
	f.mu.Lock()
	f.calls[action]++
	call := f.calls[action]
	f.mu.Unlock()

	switch {
	case f.faults[action] != nil && f.faults[action](w, r, call):
	case !strings.Contains(r.Header.Get("Authorization"), "Credential=AKIDMADEUP/"):
		reject(w, action, http.StatusUnauthorized, "AuthFailure")
	case action == "GetInstanceProfile":
		roles, exists := map[string]string{"nodes": "<member><RoleName>r</RoleName></member>", "empty": ""}[r.FormValue("InstanceProfileName")]
		if !exists {
			reject(w, action, http.StatusNotFound, "NoSuchEntity")
			return
		}
		fmt.Fprintf(w, "<%[1]sResponse><%[1]sResult><InstanceProfile><Roles>%s</Roles></InstanceProfile></%[1]sResult></%[1]sResponse>",
			action, roles)
	case f.lists[action] != nil:
		f.lists[action].serve(w, action, r.Form)
	default:
		reject(w, action, http.StatusBadRequest, "InvalidAction")
	}
}

func (l *list) serve(w http.ResponseWriter, action string, form url.Values) {
	items := slices.Clone(l.items)
	keep := func(key string, values []string) {
		items = slices.DeleteFunc(items, func(it item) bool { return !slices.Contains(values, it.keys[key]) })
	}
	if ids := numbered(form, l.idParameter); ids != nil {
		if keep("id", ids); len(items) < len(ids) {
			reject(w, action, http.StatusBadRequest, l.notFound)
			return
		}
	}
	for i := 1; form.Has(fmt.Sprintf("Filter.%d.Name", i)); i++ {
		keep(form.Get(fmt.Sprintf("Filter.%d.Name", i)), numbered(form, fmt.Sprintf("Filter.%d.Value", i)))
	}
	for _, parameter := range []string{"Owner.1", "LocationType", "AllAvailabilityZones"} {
		items = slices.DeleteFunc(items, func(it item) bool { return it.keys[parameter] != "" && it.keys[parameter] != form.Get(parameter) })
	}

	next := ""
	if page, _ := strconv.Atoi(form.Get("NextToken")); action != "DescribeAvailabilityZones" && len(items) > 0 {
		if page+1 < len(items) {
			next = fmt.Sprintf("<nextToken>%d</nextToken>", page+1)
		}
		items = items[page : page+1]
	}
	fmt.Fprintf(w, `<%sResponse xmlns="http://ec2.amazonaws.com/doc/2016-11-15/"><%s>`, action, l.element)
	for _, it := range items {
		fmt.Fprintf(w, "<item>%s</item>", it.xml)
	}
	fmt.Fprintf(w, "</%s>%s</%sResponse>", l.element, next, action)
}

// numbered returns the values of name.1, name.2 and so on.
func numbered(form url.Values, name string) (values []string) {
	for i := 1; form.Has(name + "." + strconv.Itoa(i)); i++ {
		values = append(values, form.Get(name+"."+strconv.Itoa(i)))
	}
	return values
}

func reject(w http.ResponseWriter, action string, status int, code string) {
	format := "<Response><Errors><Error><Code>%s</Code><Message>no</Message></Error></Errors></Response>"
	if action == "GetInstanceProfile" {
		format = "<ErrorResponse><Error><Code>%s</Code><Message>no</Message></Error></ErrorResponse>"
	}
	w.WriteHeader(status)
	fmt.Fprintf(w, format, code)
}

func tag(key, value string) string {
	return "<tagSet><item><key>" + key + "</key><value>" + value + "</value></item></tagSet>"
}

func ipv6Range(cidr, state string) string {
	return "<ipv6CidrBlockAssociationSet><item><ipv6CidrBlock>" + cidr + "</ipv6CidrBlock>" +
		"<ipv6CidrBlockState><state>" + state + "</state></ipv6CidrBlockState></item></ipv6CidrBlockAssociationSet>"
}

// account returns the resources of a made-up account in us-east-1, in no useful order.
func account() map[string]*list {
	type keys = map[string]string
	shared := tag("kubernetes.io/cluster/other", "shared")

	zones := &list{element: "availabilityZoneInfo"}
	for _, z := range [][5]string{
		{"us-east-1b", "availability-zone", "us-east-1-zg-1", "", "opt-in-not-required"},
		{"us-east-1e", "availability-zone", "us-east-1-zg-1", "", "opt-in-not-required"},
		{"us-east-1a", "availability-zone", "us-east-1-zg-1", "", "opt-in-not-required"},
		{"us-east-1-wl1-bos-wlz-1", "wavelength-zone", "us-east-1-wl1", "us-east-1a", "opted-in"},
		{"us-east-1-nyc-1a", "local-zone", "us-east-1-nyc-1", "us-east-1b", "not-opted-in"},
	} {
		selectors := keys{"region-name": "us-east-1", "state": "available"}
		if z[4] == "not-opted-in" {
			selectors["AllAvailabilityZones"] = "true"
		}
		zones.add(selectors, "<zoneName>%s</zoneName><zoneType>%s</zoneType><groupName>%s</groupName>"+
			"<parentZoneName>%s</parentZoneName><optInStatus>%s</optInStatus>",
			z[0], z[1], z[2], z[3], z[4])
	}

	offerings := &list{element: "instanceTypeOfferingSet"}
	for _, o := range [][2]string{
		{"us-east-1a", "m7i.xlarge"}, {"us-east-1a", "m5.xlarge"}, {"us-east-1a", "t3.nano"}, {"us-east-1b", "m5.xlarge"},
		{"us-east-1-wl1-bos-wlz-1", "r5.2xlarge"},
	} {
		offerings.add(keys{"location": o[0], "instance-type": o[1], "LocationType": "availability-zone"},
			"<location>%s</location><instanceType>%s</instanceType>", o[0], o[1])
	}

	subnets := &list{element: "subnetSet", idParameter: "SubnetId", notFound: "InvalidSubnetID.NotFound"}
	for _, s := range [][5]string{
		{"subnet-public", "vpc-1", "us-east-1a", "10.0.1.0/24", ipv6Range("fd00:0:0:1::/64", "associated")},
		{"subnet-private", "vpc-1", "us-east-1a", "10.0.0.0/24", ipv6Range("fd00::/64", "associated")},
		{"subnet-edge", "vpc-1", "us-east-1-wl1-bos-wlz-1", "10.0.2.0/24", tag("kubernetes.io/cluster/unmanaged", "true")},
		{"subnet-owned", "vpc-1", "us-east-1b", "10.0.4.0/24", tag("kubernetes.io/cluster/other", "owned")},
		{"subnet-stale", "vpc-1", "us-east-1b", "10.0.5.0/24", ipv6Range("fd00:0:0:5::/64", "disassociated") + shared},
		{"subnet-outside", "vpc-1", "us-east-1b", "10.0.6.0/24", ipv6Range("fd09::/64", "associated") + shared},
		{"subnet-ipv6", "vpc-1", "us-east-1a", "", shared},
		{"subnet-unrouted", "vpc-2", "us-east-1a", "10.0.3.0/24"},
		{"subnet-in-owned", "vpc-3", "us-east-1a", "10.0.3.0/24"},
	} {
		subnets.add(keys{"id": s[0], "vpc-id": s[1]},
			"<subnetId>%s</subnetId><vpcId>%s</vpcId><availabilityZone>%s</availabilityZone><cidrBlock>%s</cidrBlock>%s",
			s[0], s[1], s[2], s[3], s[4])
	}

	vpcs := &list{element: "vpcSet", idParameter: "VpcId", notFound: "InvalidVpcID.NotFound"}
	vpcs.add(keys{"id": "vpc-1"}, "<vpcId>vpc-1</vpcId>%s", shared)
	vpcs.add(keys{"id": "vpc-3"}, "<vpcId>vpc-3</vpcId>%s", tag("sigs.k8s.io/cluster-api-provider-aws/cluster/other", "owned"))

	hosts := &list{element: "hostSet", idParameter: "HostId", notFound: "InvalidHostID.NotFound"}
	for _, h := range [][3]string{
		{"h-2", "us-east-1a"}, {"h-1", "us-east-1b", shared}, {"h-owned", "us-east-1a", tag("kubernetes.io/cluster/other", "owned")},
	} {
		hosts.add(keys{"id": h[0]}, "<hostId>%s</hostId><availabilityZone>%s</availabilityZone>%s", h[0], h[1], h[2])
	}

	tables := &list{element: "routeTableSet"}
	for _, table := range [][2]string{
		{"<main>true</main>", "<gatewayId>igw-1</gatewayId>"},
		{"<subnetId>subnet-private</subnetId>", "<natGatewayId>nat-1</natGatewayId>"},
		{"<subnetId>subnet-edge</subnetId>", "<carrierGatewayId>cagw-1</carrierGatewayId>"},
	} {
		tables.add(keys{"vpc-id": "vpc-1"},
			"<vpcId>vpc-1</vpcId><associationSet><item>%s</item></associationSet>"+
				"<routeSet><item><gatewayId>local</gatewayId></item><item>%s</item></routeSet>", table[0], table[1])
	}
	tables.add(keys{"vpc-id": "vpc-3"}, "<vpcId>vpc-3</vpcId><associationSet><item><main>true</main></item></associationSet>")

	images := &list{element: "imagesSet", idParameter: "ImageId", notFound: "InvalidAMIID.NotFound"}
	for _, image := range [][3]string{
		{"ami-old", "531415883065", "09"}, {"ami-new", "531415883065", "11"}, {"ami-mid", "531415883065", "10"}, {"ami-stranger", "1", "12"},
	} {
		images.add(keys{"Owner.1": image[1], "name": "rhcos-417.*", "state": "available", "architecture": "x86_64"},
			"<imageId>%s</imageId><creationDate>2024-%s-01T00:00:00.000Z</creationDate>", image[0], image[2])
	}

	for _, image := range [][3]string{
		{"ami-418", "rhcos-418.*", "legacy-bios"}, {"ami-96", "rhcos-9.6.*"},
		{"ami-98", "rhcos-9.8.*", "uefi-preferred"}, {"ami-102", "rhcos-10.2.*", "uefi"},
	} {
		images.add(keys{"id": image[0], "name": image[1], "state": "available", "architecture": "x86_64"},
			"<imageId>%s</imageId><bootMode>%s</bootMode>", image[0], image[2])
	}

	sizes := &list{element: "instanceTypeSet", idParameter: "InstanceType", notFound: "InvalidInstanceType"}
	for _, s := range [][7]string{
		{"m7i.xlarge", "x86_64", "4", "16384", "nitro", "true"},
		{"m6g.xlarge", "arm64", "4", "16384", "nitro", "true"},
		{"c5.xlarge", "x86_64", "4", "8192", "nitro", "true"},
		{"r5.large", "x86_64", "2", "16384", "nitro", "true"},
		{"m6a.xlarge", "x86_64", "4", "16384", "nitro", "true", "<item>amd-sev-snp</item>"},
		{"m4.xlarge", "x86_64", "4", "16384", "xen", "true"},
		{"ipv4.xlarge", "x86_64", "4", "16384", "nitro", "false"},
	} {
		sizes.add(keys{"id": s[0]}, "<instanceType>%s</instanceType><processorInfo>"+
			"<supportedArchitectures><item>%s</item></supportedArchitectures><supportedFeatures>%s</supportedFeatures></processorInfo>"+
			"<vCpuInfo><defaultVCpus>%s</defaultVCpus></vCpuInfo><memoryInfo><sizeInMiB>%s</sizeInMiB></memoryInfo>"+
			"<hypervisor>%s</hypervisor><networkInfo><ipv6Supported>%s</ipv6Supported></networkInfo>",
			s[0], s[1], s[6], s[2], s[3], s[4], s[5])
	}

	groups := &list{element: "securityGroupInfo", idParameter: "GroupId", notFound: "InvalidGroup.NotFound"}
	for _, n := range []string{"1", "2"} {
		groups.add(keys{"id": "sg-" + n}, "<groupId>sg-%[1]s</groupId><vpcId>vpc-%[1]s</vpcId>", n)
	}
	pools := &list{element: "publicIpv4PoolSet", idParameter: "PoolId", notFound: "InvalidPublicIpv4PoolID.NotFound"}
	for _, free := range []string{"9", "10"} {
		pools.add(keys{"id": "pool-" + free}, "<poolId>pool-%[1]s</poolId><totalAvailableAddressCount>%[1]s</totalAvailableAddressCount>", free)
	}

	return map[string]*list{
		"DescribeAvailabilityZones": zones, "DescribeInstanceTypeOfferings": offerings, "DescribeSubnets": subnets, "DescribeRouteTables": tables,
		"DescribeImages": images, "DescribeInstanceTypes": sizes, "DescribeSecurityGroups": groups, "DescribePublicIpv4Pools": pools,
		"DescribeVpcs": vpcs, "DescribeHosts": hosts,
	}
}
