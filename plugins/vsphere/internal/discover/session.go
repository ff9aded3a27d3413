package discover

import (
	"context"
	"crypto/x509"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/vmware/govmomi/fault"
	"github.com/vmware/govmomi/vapi/rest"
	"github.com/vmware/govmomi/vapi/tags"
	"github.com/vmware/govmomi/vim25"
	"github.com/vmware/govmomi/vim25/methods"
	"github.com/vmware/govmomi/vim25/soap"
	"github.com/vmware/govmomi/vim25/types"

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
)

const (
	// mostAtOnce bounds each group of lookups, to spare a vCenter with many domains.
	mostAtOnce = 6
	// logoutTimeout is short because logging out goes on after the deadline.
	logoutTimeout = 500 * time.Millisecond
)

// A session is the work on one vCenter.
type session struct {
	vCenter *config.VCenter
	out     *sdk.Diagnostics
	// zoned says that the tags of regions and zones are to be checked.
	zoned bool

	client *vim25.Client
	// user is the name as vCenter spells it, which its permissions use.
	user string
	// rest is the API that has the tags. It needs a login of its own, which
	// tagManager makes when it is first called.
	rest       *rest.Client
	tagManager func() (*tags.Manager, error)
	categories func() ([]tags.Category, error)
}

// run checks the vCenter's domains, and returns the facts of their networks.
func (s *session) run(ctx context.Context, roots *x509.CertPool, domains []*config.Domain) []config.NetworkFact {
	defer s.recoverBadReply()
	address := net.JoinHostPort(s.vCenter.Server.Value, strconv.Itoa(s.vCenter.Port))
	conn := soap.NewClient(&url.URL{Scheme: "https", Host: address, Path: vim25.Path}, false)
	trust(conn, roots)
	defer conn.CloseIdleConnections()
	if !s.login(ctx, conn) {
		return nil
	}
	defer s.logout(ctx)
	s.checkVersion(s.client.ServiceContent.About)

	facts := make([]config.NetworkFact, len(domains))
	checks := make([]func(), len(domains))
	for i, d := range domains {
		checks[i] = func() { facts[i] = s.checkDomain(ctx, d) }
	}
	s.together(checks...)
	return slices.DeleteFunc(facts, func(f config.NetworkFact) bool { return f.Path == "" })
}

func (s *session) login(ctx context.Context, conn *soap.Client) bool {
	v := s.vCenter
	var err error
	if s.client, err = vim25.NewClient(ctx, patient(conn)); err != nil {
		finding := s.failed(v.Server.Path, "connect to "+conn.URL().Host, err)
		if soap.IsCertificateUntrusted(err) {
			finding.Hint("put the certificate of vCenter's CA in additionalTrustBundle, and name the server as its certificate does")
		}
		return false
	}

	reply, err := methods.Login(ctx, s.client, &types.Login{This: *s.client.ServiceContent.SessionManager, UserName: v.User.Value, Password: v.Password.Value})
	switch {
	case fault.Is(err, &types.InvalidLogin{}):
		finding := s.out.Error(v.User.Path, sdk.CodeDenied, "%s refuses this user and password", v.Server.Value)
		if v.User.Defaulted || v.Password.Defaulted {
			finding.Hint("what the config leaves out came from %s and %s", config.UserVariable, config.PasswordVariable)
		}
		return false
	case err != nil:
		s.failed(v.User.Path, "log in", err)
		return false
	}
	s.user = reply.Returnval.UserName

	s.rest = rest.NewClient(s.client)
	patient(s.rest.Client)
	s.tagManager = sync.OnceValues(func() (*tags.Manager, error) {
		return tags.NewManager(s.rest), s.rest.Login(ctx, url.UserPassword(v.User.Value, v.Password.Value))
	})
	s.categories = sync.OnceValues(func() ([]tags.Category, error) {
		manager, err := s.tagManager()
		if err != nil {
			return nil, err
		}
		return manager.GetCategories(ctx)
	})
	return true
}

// logout reports no failure: vCenter ends an idle session by itself.
func (s *session) logout(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), logoutTimeout)
	defer cancel()
	s.together(
		func() {
			_, _ = methods.Logout(ctx, s.client, &types.Logout{This: *s.client.ServiceContent.SessionManager})
		},
		func() {
			if s.rest.SessionID() != "" {
				_ = s.rest.Logout(ctx)
			}
		},
	)
}

func (s *session) checkVersion(about types.AboutInfo) {
	const oldestBuild = 17694817
	var version []int
	for part := range strings.SplitSeq(about.Version, ".") {
		n, _ := strconv.Atoi(part)
		version = append(version, n)
	}
	if build, _ := strconv.Atoi(about.Build); slices.Compare(version, []int{7, 0, 2}) < 0 || build < oldestBuild {
		s.out.Warning(s.vCenter.Server.Path, sdk.CodeDoesNotFit, "runs version %s, build %s, and OpenShift needs at least 7.0.2, build %d", about.Version, about.Build, oldestBuild)
	}
}

// together runs the tasks side by side, and waits for them.
func (s *session) together(tasks ...func()) {
	var wg sync.WaitGroup
	slots := make(chan struct{}, mostAtOnce)
	for _, task := range tasks {
		slots <- struct{}{}
		wg.Go(func() {
			defer func() { <-slots }()
			defer s.recoverBadReply()
			task()
		})
	}
	wg.Wait()
}
