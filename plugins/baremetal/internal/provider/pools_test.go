package provider_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	sameHosts = "warning pools[0].name risky-setting"
	inRack    = "platform: {baremetal: {hostSelector: {matchLabels: {rack: a}}}}"
)

// pool returns a case with these settings, and either a change or findings, or both.
func pool(settings, change string, findings ...string) sdktest.PoolCase {
	return sdktest.PoolCase{Pool: "platform: {baremetal: {" + settings + "}}", Change: change, Findings: findings}
}

// refusedExpression returns a case whose one expression has an error, written as "field code".
func refusedExpression(keys, finding string) sdktest.PoolCase {
	return pool("hostSelector: {matchExpressions: [{"+keys+"}]}", "", "error $.hostSelector.matchExpressions[0]."+finding)
}

func TestPoolSettings(t *testing.T) {
	t.Parallel()
	h := harness(t)
	const stream = `{"key": "coreos.openshift.io/stream", "operator": "notin", "values": ["rhel-9"]}`
	const rack, withImage = `{"hostSelector": {"matchLabels": {"rack": "a"}}}`, "providerSpec: {customDeploy: null, image: {url: u"
	h.CheckPools(t, h.Input(t, cluster{Release: "5.0"}), map[string]sdktest.PoolCase{
		"labels": pool("hostSelector: {matchLabels: {rack: a, gpu: ''}}", `{"hostSelector": {"matchLabels": {"rack": "a", "gpu": ""}}}`),
		"expressions follow the base's": pool(
			"hostSelector: {matchExpressions: [{key: disks, operator: Gt, values: ['2']}, {key: a, operator: '!'}]}",
			`{"hostSelector": {"matchExpressions": [`+stream+`,
				{"key": "disks", "operator": "Gt", "values": ["2"]}, {"key": "a", "operator": "!"}]}}`),
		"one replaces that of its key": pool("hostSelector: {matchExpressions: [{key: coreos.openshift.io/stream, operator: exists}]}",
			`{"hostSelector": {"matchExpressions": [{"key": "coreos.openshift.io/stream", "operator": "exists"}]}}`),
		"user data":   pool("userData: {name: gpu}", `{"userData": {"name": "gpu"}}`, sameHosts),
		"no settings": {Change: "{}", Findings: []string{sameHosts}},

		"arm64":               {Pool: "architecture: arm64, " + inRack, Change: rack},
		"arm64 on same hosts": {Pool: "architecture: arm64", Findings: []string{"error pools[0].architecture missing-field"}},

		"label key":      pool("hostSelector: {matchLabels: {a_: b}}", "", "error $.hostSelector.matchLabels.a_ invalid-value"),
		"label value":    pool("hostSelector: {matchLabels: {a: b c}}", "", "error $.hostSelector.matchLabels.a invalid-value"),
		"key":            refusedExpression("key: a b, operator: exists", "key invalid-value"),
		"value":          refusedExpression("key: a, operator: in, values: [b, c d]", "values[1] invalid-value"),
		"DoesNotExist":   refusedExpression("key: a, operator: DoesNotExist", "operator invalid-value"),
		"in nothing":     refusedExpression("key: a, operator: In", "values conflict"),
		"equal to two":   refusedExpression("key: a, operator: '==', values: [b, c]", "values conflict"),
		"less than text": refusedExpression("key: a, operator: lt, values: [b]", "values conflict"),
		"exists as":      refusedExpression("key: a, operator: exists, values: [b]", "values conflict"),
		"in a patch": pool("providerSpec: {hostSelector: {matchExpressions: [{key: a, operator: is}]}}", "",
			"error $.providerSpec.hostSelector.matchExpressions[0].operator invalid-value"),

		"an image": pool(withImage+", checksum: c}}", `{"customDeploy": null, "image": {"url": "u", "checksum": "c"}}`, sameHosts),
		"half one": pool(withImage+"}}", "", "error $.providerSpec.customDeploy.method missing-field"),
	})
}

func TestScalingFromZeroNeedsASize(t *testing.T) {
	t.Parallel()
	const size = "patch: {metadata: {annotations: {machine.openshift.io/vCPU: '64', machine.openshift.io/memoryMb: '262144'}}}"
	with := func(keys string) cluster {
		return cluster{Settings: "clusterAutoscaler: {}\npools: [{name: burst, " + inRack + ", " + keys + "}]"}
	}
	harness(t).Check(t, map[string]sdktest.Case{
		"from zero":   {with("autoscaling: {minReplicas: 0, maxReplicas: 3}"), "warning pools[0].autoscaling risky-setting"},
		"from one":    {with("autoscaling: {minReplicas: 1, maxReplicas: 3}"), ""},
		"with a size": {with("autoscaling: {minReplicas: 0, maxReplicas: 3}, " + size), ""},
	})
}

func TestImportLiftsSettings(t *testing.T) {
	t.Parallel()
	h := harness(t)
	for name, test := range map[string]struct {
		settings string
		lifted   bool
	}{
		"labels": {"hostSelector: {matchLabels: {rack: a, gpu: ''}}, userData: {name: gpu}", true},
		"a range": {"hostSelector: {matchExpressions: [{key: d, operator: gt, values: ['1']}, " +
			"{key: d, operator: lt, values: ['9']}]}", true},
		"a stream": {"hostSelector: {matchExpressions: [{key: a, operator: '!'}, " +
			"{key: coreos.openshift.io/stream, operator: exists}]}", true},
		"no stream":    {"providerSpec: {hostSelector: {matchExpressions: [{key: a, operator: exists}]}}", false},
		"an old image": {"providerSpec: {customDeploy: null, image: {url: u, checksum: c}}", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := h.Input(t, cluster{Release: "5.0"})
			in.Only, in.Settings = sdktest.Workers, "pools: [{name: gpu, replicas: 1, platform: {baremetal: {"+test.settings+"}}}]"
			dump := h.Generate(t, in).Stdout()
			imported := h.Import(t, dump, in.Release)
			if strings.Contains(imported.Settings, "providerSpec") == test.lifted {
				t.Errorf("want settings alone to be %t, got\n%s", test.lifted, imported.Settings)
			}
			if drift := h.Drift(t, imported, dump); len(drift) > 0 {
				t.Errorf("the imported cluster differs in %q", drift)
			}
		})
	}
}

// An imported base has the workers' selector, which keeps them off the hosts of every other pool.
func TestASelectorThatContradictsItsBase(t *testing.T) {
	t.Parallel()
	h := harness(t)
	in := h.Input(t, cluster{
		Settings: "pools: [{name: worker, platform: {baremetal: {hostSelector: {matchExpressions: [{key: rack, operator: '!'}]}}}}]",
		Options:  sdktest.Options{Only: sdktest.Workers},
	})
	imported := h.Import(t, h.Generate(t, in).Stdout(), in.Release)
	generate := func(expressions string) sdktest.Result {
		in := imported
		in.Settings += "- {name: a, replicas: 1, platform: {baremetal: {hostSelector: {matchLabels: {rack: a}, " + expressions + "}}}}\n"
		return h.Generate(t, in)
	}
	h.Want(t, generate(""), "warning pools[1].platform.baremetal.hostSelector.matchLabels.rack cannot-work")
	h.Want(t, generate("matchExpressions: [{key: rack, operator: exists}]"), "")
}
