package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

const (
	commitStep = "Commit the objects with the config"
	checkStep  = "Check the pull request"
	sayStep    = "Say what it changes"
)

// checkOut returns a CI job: another machine, with a clone of the author's current branch.
func checkOut(t *testing.T, author *sandbox.Sandbox) (*sandbox.Sandbox, *guide) {
	t.Helper()
	job := sandbox.New(t)
	job.Git("clone", author.Dir, ".")
	return job, openGuide(t, job, "review")
}

const ibmcloudConfig = `apiVersion: v1
baseDomain: example.com
metadata: {name: on-ibmcloud}
platform:
  ibmcloud: {region: us-south}
`

const noneConfig = `apiVersion: v1
baseDomain: example.com
metadata: {name: on-metal}
compute: [{name: worker, replicas: 0}]
platform:
  none: {}
`

// ibmcloudDump is a running cluster on a platform with no provider.
const ibmcloudDump = `apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  name: shop-bcdfg-worker-a
  namespace: openshift-machine-api
  labels: {machine.openshift.io/cluster-api-cluster: shop-bcdfg}
spec:
  replicas: 4
  selector:
    matchLabels: {machine.openshift.io/cluster-api-cluster: shop-bcdfg, machine.openshift.io/cluster-api-machineset: shop-bcdfg-worker-a}
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: shop-bcdfg
        machine.openshift.io/cluster-api-machineset: shop-bcdfg-worker-a
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
    spec:
      providerSpec:
        value:
          apiVersion: ibmcloudproviderconfig.openshift.io/v1beta1
          kind: IBMCloudMachineProviderSpec
          profile: bx2-4x16
          zone: us-south-1
          image: rhcos-9
`

// newFleet commits, on main, clusters on five clouds at four releases that share
// clusters/defaults.yaml, two imported ones, one with no machines and one with no provider.
func newFleet(t *testing.T) (*sandbox.Sandbox, *guide) {
	t.Helper()
	author := sandbox.New(t)
	g := openGuide(t, author, "review")
	author.Write("clusters/defaults.yaml", "pools:\n- {name: infra, replicas: 3}\n")
	for i, c := range clouds {
		dir := "clusters/" + c.name
		c.copyExample(author, dir)
		author.Edit(configIn(dir), "metadata.name", "on-"+c.name)
		author.Write(dir+"/capigen.yaml", "extends: [../defaults.yaml]\nrelease: "+[]string{"4.21", "4.19", "4.22", "4.22", "4.20"}[i])
	}
	author.Write(configIn("clusters/ibmcloud"), ibmcloudConfig)
	author.Write(configIn("clusters/metal"), noneConfig)
	author.Write("clusters/metal/capigen.yaml", "release: 4.22")
	author.Write("~/ibmcloud.yaml", ibmcloudDump)
	author.Shell(0, `capigen import ~/ibmcloud.yaml clusters/shop --platform ibmcloud
		capigen generate clusters/aws --infra-id `+runningID+` --kind MachineSet | capigen import - clusters/imported`)

	stderr := g.run(0, commitStep).Stderr
	wantText(t, stderr, "skipped")
	wantNoText(t, stderr, "error")
	wantEqual(t, "what is not committed", author.Git("status", "--porcelain", "--ignored"), "")
	author.Git("switch", "-c", "change")
	return author, g
}

// review commits the author's changes, and returns the comment of a job that exits with the status.
func review(author *sandbox.Sandbox, g *guide, status int) string {
	author.T.Helper()
	g.run(0, commitStep)
	job, ci := checkOut(author.T, author)
	wantEqual(author.T, "drift", ci.run(0, checkStep).Stdout, "")
	job.Shell(status, g.block(sayStep))
	return job.Read("comment.md")
}

func TestReviewFindsMistakes(t *testing.T) {
	t.Parallel()
	author, g := newFleet(t)
	wantEqual(t, "drift", g.run(0, checkStep).Stdout, "")

	author.Edit(configIn("clusters/aws"), "compute.0.replica", 4)
	author.Edit(configIn("clusters/ibmcloud"), "baseDomain", "not a domain")
	author.Git("commit", "-am", "Make two typos")
	_, ci := checkOut(t, author)
	wantText(t, ci.run(1, checkStep).Stderr, "clusters/aws/install-config.yaml:", "replicas", "clusters/ibmcloud/install-config.yaml:")
	wantText(t, ci.run(2, sayStep).Stderr, "[unknown-field]")
	author.Git("revert", "--no-edit", "HEAD")

	aws.setWorkerZones(author, "clusters/aws", aws.zones[1:])
	author.Git("commit", "-am", "Forget to generate")
	_, ci = checkOut(t, author)
	wantText(t, ci.run(1, checkStep).Stdout, "# removed: MachineSet/")
}

func TestReviewLetsRoutineChangesPass(t *testing.T) {
	t.Parallel()
	author, g := newFleet(t)
	author.Git("switch", "main")
	author.Copy("clusters/aws", "clusters/meanwhile")
	author.Edit(configIn("clusters/meanwhile"), "metadata.name", "meanwhile")
	g.run(0, commitStep)
	author.Git("switch", "change")

	author.Edit("clusters/defaults.yaml", "pools.0.replicas", 6)
	author.Edit("clusters/shop/capigen.yaml", "pools.0.platform.ibmcloud.providerSpec.profile", "bx2-8x32")
	author.Edit("clusters/imported/capigen.yaml", "pools.0.platform.aws.type", "m7i.4xlarge")
	author.Copy("clusters/azure", "clusters/new")
	author.Edit(configIn("clusters/new"), "metadata.name", "new")
	comment := review(author, g, 0)

	table, _, _ := strings.Cut(strings.NewReplacer("`", "", "**", "").Replace(comment), "\n\n")
	wantText(t, table, "| Cluster | Pool | Replicas | Size | Image |",
		"| clusters/aws, clusters/azure, clusters/gcp, clusters/openstack, clusters/vsphere | infra | 3 → 6 |",
		"| clusters/shop | worker | 4 | bx2-4x16 → bx2-8x32 | rhcos-9 |",
		" → m7i.4xlarge | ami-", "| clusters/new | control plane (added) | 3 | Standard_")
	wantText(t, comment, "### 5 clusters with the same change", "`clusters/ibmcloud`: `skipped")
	wantNoText(t, comment, "CAUTION")
	wantNoText(t, comment, "meanwhile")
}

func TestReviewStopsAtDangers(t *testing.T) {
	t.Parallel()
	author, g := newFleet(t)
	for _, c := range clouds {
		author.Edit(configIn("clusters/"+c.name), "controlPlane.platform."+c.name+".zones", c.zones[1:])
		c.setWorkerZones(author, "clusters/"+c.name, c.zones[1:])
	}
	author.Edit("clusters/shop/capigen.yaml", "pools.0.replicas", 1)
	author.Git("rm", "-r", "clusters/imported")
	wantText(t, g.run(1, checkStep).Stdout, "# removed: cluster clusters/imported")
	author.Git("rm", "-r", "manifests/imported")

	comment := review(author, g, 1)
	for danger, want := range map[string]int{
		"a MachineSet is removed": 5, "replaces its machines": 5, "a MachineSet changes zone": 4, "from 4 to 1": 1, "the cluster is removed": 1,
	} {
		wantEqual(t, "warnings that "+danger, len(regexp.MustCompile("(?m)^> .*"+danger).FindAllString(comment, -1)), want)
	}

	author.Git("mv", "clusters/aws", "clusters/renamed")
	wantText(t, g.run(0, commitStep).Stderr, "manifests/aws: warning:", "[orphaned-folder]")
	g.block(gitHubStep) // these have tests of their own
	g.block(gitLabStep)
	g.block(hookStep)
	g.finish()
}

// Someone with credentials may write the Secrets too. Git ignores them, and CI must not miss them.
func TestReviewAfterARunWithSecrets(t *testing.T) {
	t.Parallel()
	each(t, clouds, func(author *sandbox.Sandbox, c cloud) {
		t := author.T
		c.copyExample(author, "clusters/prod")
		author.Edit(configIn("clusters/prod"), "proxy.httpsProxy", "http://user:made-up@proxy.example.com")
		logIn(author, markers{})
		author.Shell(0, "git init && capigen generate -R clusters -o manifests && git add . && git commit -m 'Add prod'")
		if c.name != "gcp" { // none of whose objects holds a secret
			wantText(t, author.Git("status", "--porcelain", "--ignored"), "!! manifests/prod/cluster-api/")
		}

		_, ci := checkOut(t, author)
		report := ci.run(0, checkStep).Stderr
		wantNoText(t, report, "made-up")
		wantEqual(t, "CI warns of the proxy's password", strings.Contains(report, "secret-in-object"), c.name == "aws")
	})
}

func TestCommentKeepsTextAsText(t *testing.T) {
	t.Parallel()
	const text = "``` ` @everyone </details> [link](https://example.com) <img src=x>"
	s := sandbox.New(t)
	openstack.copyExample(s, "prod")
	s.Capigen(0, "generate", "prod", "-o", "out", "--secrets", "omit")
	openstack.setWorkerZones(s, "prod", []string{text})
	comment := s.Capigen(1, "diff", "prod", "-o", "out", "--format", "markdown").Stdout

	// The text has runs of one and three backticks, so only a run of four can hold it.
	code := regexp.MustCompile("(?s)````.*?````")
	wantText(t, comment, "> [!CAUTION]", "@everyone")
	wantNoText(t, code.ReplaceAllString(comment, ""), "@everyone")
}

func TestCommentFitsGitHub(t *testing.T) {
	t.Parallel()
	const limit = 65_536
	s := sandbox.New(t)
	diff := func(format string) string {
		return s.Capigen(1, "diff", "-R", sandbox.Repo("examples"), "-o", "empty", "--secrets", "omit", "--format", format).Stdout
	}
	if text, comment := diff("text"), diff("markdown"); len(text) < limit || len(comment) > limit {
		t.Errorf("a diff of %d bytes makes a comment of %d, and the limit is %d", len(text), len(comment), limit)
	}
}
