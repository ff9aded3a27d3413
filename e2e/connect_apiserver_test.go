//go:build apiserver

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// private is in all that a kubeconfig has, but for the administrators' tokens and the servers.
const private = "private-marker"

// A connectedUser has kubectl, and two clusters in Git. The cluster lab serves no autoscaler.
type connectedUser struct {
	*sandbox.Sandbox
	prod, lab managementCluster
	secrets   []string
}

// capigen runs it, and checks that it prints nothing of the kubeconfig.
func (u *connectedUser) capigen(status int, args ...string) sandbox.Output {
	u.T.Helper()
	out := u.Capigen(status, append(args, "-v")...)
	for _, secret := range u.secrets {
		wantNoText(u.T, out.Stdout+out.Stderr, secret)
	}
	return out
}

// account returns the login of a new account on prod, which may list the resources until the expiry.
func (u *connectedUser) account(name, resources string, expiry time.Time) login {
	uid := u.Shell(0, strings.NewReplacer("NAME", name, "RESOURCES", resources).Replace(`
		kubectl create clusterrole NAME --verb list --resource RESOURCES >&2
		kubectl create clusterrolebinding NAME --clusterrole NAME --serviceaccount openshift-machine-api:NAME >&2
		kubectl create serviceaccount NAME -n openshift-machine-api -o jsonpath='{.metadata.uid}'`)).Stdout
	token := u.prod.Token(machineAPINamespace, name, uid, expiry)
	u.secrets = append(u.secrets, token)
	return u.prod.login(private+"-"+name, token)
}

func TestAPIServerIsReadThroughKubectl(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	useKubectl(s, "kubectl")
	u := &connectedUser{Sandbox: s, prod: startCluster(s, "prod"), lab: startCluster(s, "lab", "MachineAutoscaler", "ClusterAutoscaler")}
	u.secrets = []string{private, u.prod.AdminToken, u.lab.AdminToken}
	prod, lab := u.prod.login(private+"-prod", u.prod.AdminToken), u.lab.login(private+"-lab", u.lab.AdminToken)
	writeKubeconfig(s, "~/.kube/config", prod, lab)

	s.Shell(0, "kubectl --context "+lab.name+" annotate -n openshift-machine-api machinesets --all "+
		"autoscaling.openshift.io/machineautoscaler-")
	u.capigen(0, "import", "--connect", "clusters/prod")
	u.capigen(0, "import", "--context", lab.name, "clusters/lab")
	wantEqual(t, "the servers in Git",
		[]string{s.ReadYAML(settingsIn("clusters/prod")).Text("server"), s.ReadYAML(settingsIn("clusters/lab")).Text("server")},
		[]string{u.prod.URL, u.lab.URL})
	wantText(t, u.capigen(0, "diff", "-R", "clusters", "--connect").Stderr, "2 clusters: 2 done",
		"0 added, 0 changed, 0 removed, 10 unchanged")

	const allButMachines = "infrastructures,clusterversions,machinesets,machinehealthchecks,machineautoscalers,clusterautoscalers"
	tomorrow := time.Now().Add(24 * time.Hour)
	expired := u.account("expired", allButMachines+",machines", time.Now().Add(-time.Hour))
	limited := u.account("limited", allButMachines, tomorrow)

	// Of two contexts with one server, the current one counts, and else the first by name.
	writeKubeconfig(s, "~/other", prod, expired)
	u.capigen(0, "diff", "clusters/prod", "--connect", "--kubeconfig", s.Path("~/other"))
	writeKubeconfig(s, "~/other", lab, prod, u.prod.login(private+"-z", private))
	s.Shell(0, `KUBECONFIG="$HOME/other" capigen diff clusters/prod --connect`)

	u.lab.editSet("spec.replicas", 9)
	u.wantTrouble(lab, expired, limited)
	u.wantUnservedKindsEmpty()
	for _, text := range s.Files("clusters") {
		for _, secret := range u.secrets {
			wantNoText(t, text, secret)
		}
	}
}

// wantTrouble gives prod each kind of trouble, beside lab, which has drifted.
func (u *connectedUser) wantTrouble(lab, expired, limited login) {
	t := u.T
	hanging := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	defer hanging.Close()
	user := func(user map[string]any) login { return login{private, u.prod.URL, u.prod.CAFile, user} }
	plugin := map[string]any{"exec": map[string]any{
		"apiVersion": "client.authentication.k8s.io/v1", "interactiveMode": "Never", "command": "sh",
		"args": []string{"-c", "echo " + private + " >&2; false"},
	}}
	token := map[string]any{"token": private}

	for cause, bad := range map[string]login{
		"the login has expired": expired,
		"the login is forbidden to list machines.machine.openshift.io [": limited,
		"the connection was refused":                                     {private, u.downServer(), "", token},
		"the server's certificate is not trusted":                        {private, u.prod.URL, u.lab.CAFile, token},
		"a file that it names cannot be read":                            {private, u.prod.URL, u.Path(private), token},
		"login plugin has failed":                                        user(plugin),
		"the context has no login":                                       user(nil),
		`the context leads to the cluster "lab-x7k2p", but the infra ID in Git is "prod-x7k2p"`: u.lab.login(private, u.lab.AdminToken),
	} {
		u.Edit(settingsIn("clusters/prod"), "server", bad.address)
		writeKubeconfig(u.Sandbox, "~/other", bad, lab)
		out := u.capigen(2, "diff", "-R", "clusters", "--connect", "--kubeconfig", u.Path("~/other"), "--format", "json")
		wantText(t, out.Stderr, "clusters/prod/capigen.yaml: error: ", cause)
		var report object.Object
		u.Must(json.Unmarshal([]byte(out.Stdout), &report))
		wantEqual(t, "the report when "+cause, report.Text("clusters.cluster", "clusters.action", "complete"),
			"clusters/lab clusters/prod changed failed false")
	}

	u.Edit(settingsIn("clusters/prod"), "server", hanging.URL)
	wantText(t, u.capigen(2, "diff", "clusters/prod", "--connect").Stderr, "no context of the kubeconfig has the server "+hanging.URL)
	writeKubeconfig(u.Sandbox, "~/other", login{private, hanging.URL, "", token})
	out := u.capigen(1, "import", "--connect", "new", "--kubeconfig", u.Path("~/other"), "--timeout", "5s")
	wantText(t, out.Stderr, "new: error: the cluster cannot be read: the cluster did not answer within 5s")
	u.Shell(0, "test ! -e new")
	u.Edit(settingsIn("clusters/prod"), "server", u.prod.URL)

	u.Write("~/other", "users: [{name: a, user: {token: ["+private+"]}}]\n"+private)
	wantText(t, u.capigen(1, "list", "clusters/prod", "--connect", "--kubeconfig", u.Path("~/other")).Stderr, "the kubeconfig cannot be read")
	wantText(t, u.capigen(2, "diff", "clusters/prod", "--context", "nowhere").Stderr, `the kubeconfig has no context "nowhere"`)
	wantText(t, u.capigen(1, "import", "clusters/prod", "--refresh", "--context", lab.name).Stderr,
		`the context leads to the cluster "lab-x7k2p"`)
}

// wantUnservedKindsEmpty takes kinds from prod that kubectl has in its cache.
func (u *connectedUser) wantUnservedKindsEmpty() {
	u.Shell(0, "kubectl delete --timeout 3m crd machineautoscalers.autoscaling.openshift.io machinesets.machine.openshift.io")
	out := u.capigen(1, "diff", "clusters/prod", "--connect")
	wantText(u.T, out.Stdout+out.Stderr, "# added: MachineAutoscaler/", "# only in Git", "5 added, 0 changed, 0 removed, 1 unchanged")
	wantNoText(u.T, out.Stderr, "dump")
	wantText(u.T, u.capigen(1, "import", "--connect", "empty").Stderr, "no MachineSet")
	wantText(u.T, u.capigen(1, "import", "--connect", "clusters/prod", "--refresh").Stderr, "no MachineSet")
}

// downServer returns the address of a port that the test holds, and does not listen on.
func (u *connectedUser) downServer() string {
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
	u.Must(err)
	u.T.Cleanup(func() { _ = syscall.Close(socket) })
	u.Must(syscall.Bind(socket, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}}))
	bound, err := syscall.Getsockname(socket)
	u.Must(err)
	return fmt.Sprint("https://127.0.0.1:", bound.(*syscall.SockaddrInet4).Port)
}
