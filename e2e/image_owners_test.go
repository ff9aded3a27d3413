package e2e

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

const (
	amiField         = setProviderSpec + ".ami.id"
	ownAMI, laterAMI = "ami-00000000000000001", "ami-00000000000000002"
)

func TestWhoOwnsAPoolsImage(t *testing.T) {
	t.Parallel()
	label := func(key, value string) func(*exampleDump) {
		return func(d *exampleDump) { d.batch.At("spec.template.metadata.labels")[key] = value }
	}
	const written = "  bootImages: cluster\n"
	for name, c := range map[string]struct {
		kind func(d *exampleDump)
		// line takes the place of the one that import writes beside the image.
		line           string
		drift, refresh int
		image, advice  string
	}{
		"as imported": {nil, written, 0, 0, laterAMI, ""},
		"git's":       {nil, "  bootImages: git\n", 1, 0, ownAMI, ""},
		"undecided":   {nil, "", 1, 1, ownAMI, "write `bootImages: cluster` there"},
		"windows":     {label("machine.openshift.io/os-id", "Windows"), written, 1, 0, ownAMI, ""},
		"rhel-10":     {label("machineconfiguration.openshift.io/osstream", "rhel-10"), written, 1, 0, ownAMI, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := sandbox.New(t)
			withImages := func(batch, others string) func(*exampleDump) {
				return func(d *exampleDump) {
					for _, set := range ofKind(d.objects, "MachineSet") {
						set.Set(amiField, others)
					}
					d.batch.Set(amiField, batch)
					if c.kind != nil {
						c.kind(d)
					}
				}
			}
			importExample(s, withImages(ownAMI, oldImage))
			wantEqual(t, "whether import leaves the image to the cluster", strings.Contains(s.Read("capigen.yaml"), written), c.kind == nil)
			s.Write("capigen.yaml", strings.Replace(s.Read("capigen.yaml"), written, c.line, 1))

			writeExample(s, withImages(laterAMI, laterAMI))
			wantText(t, s.Capigen(c.drift, "diff", "--live", "live.yaml").Stdout, c.advice)
			wantText(t, s.Capigen(c.refresh, "import", "live.yaml", "--refresh").Stderr, c.advice)
			wantEqual(t, "the pool's image", textsOf(poolSets(s, ".", "batch"), amiField), c.image)
			wantEqual(t, "the workers' image", poolSets(s, ".", "worker")[0].Text(amiField), laterAMI)
		})
	}
}

func TestARefreshKeepsEachImagesOwner(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	importExample(s, nil)
	for _, image := range []string{ownAMI, laterAMI} {
		writeExample(s, func(d *exampleDump) { d.batch.Set(amiField, image) })
		s.Capigen(0, "import", "live.yaml", "--refresh")
		wantEqual(t, "the pool's image", textsOf(poolSets(s, ".", "batch"), amiField), image)
	}
}

func TestTheManagedUserDataSecretIsTheClusters(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	at418 := func(d *exampleDump) { d.objects[1].Set("status.desired.version", "4.18.9") }
	extend := importExample(s, at418)
	writeExample(s, func(d *exampleDump) {
		at418(d)
		d.worker.Set(setProviderSpec+".userDataSecret.name", "worker-user-data-managed")
	})
	s.Capigen(1, "diff", "--live", "live.yaml")
	extend("bootImages: cluster", "")
	s.Capigen(0, "diff", "--live", "live.yaml")
}

func TestWhatDegradesTheMachineConfigOperator(t *testing.T) {
	t.Parallel()
	for c, keys := range map[*cloud]string{
		&azure:   "platform: {azure: {osImage: {publisher: other, offer: a, sku: b, version: '1', plan: NoPurchasePlan}}}",
		&vsphere: "platform: {vsphere: {providerSpec: {workspace: {datastore: /dc/datastore/other}}}}",
	} {
		s := sandbox.New(t)
		logIn(s, markers{})
		c.copyExample(s, "c")
		validate := func(release, owner string) string {
			s.Write("c/capigen.yaml", "release: '"+release+"'\npools: [{name: db, replicas: 1, "+owner+keys+"}]")
			return s.Capigen(sandbox.AnyStatus, "validate", "c").Stderr
		}
		wantText(t, validate("4.22", ""), "Machine Config Operator degrades [cannot-work]")
		wantNoText(t, validate("4.22", "bootImages: git, "), "degrades")
		wantNoText(t, validate("4.21", ""), "degrades")
	}
}
