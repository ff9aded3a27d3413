package install_test

import (
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"oras.land/oras-go/v2"
	"oras.land/oras-go/v2/content/oci"

	"github.com/capigen/capigen/host/internal/plugin/lockfile"
)

const packageStem = "capigen-provider-acme_1.0.0"

func packagedArchive(system string) string {
	return packageStem + "_" + strings.ReplaceAll(system, "/", "_") + ".tar.gz"
}

// build writes acme's binaries for two systems, and returns their digests.
func (m machine) build(version string) map[string]string {
	m.Write("own", m.binary("acme", version))
	m.Write("foreign", "foreign")
	return map[string]string{lockfile.ThisSystem: digest(m.Read("own")), otherSystem: digest("foreign")}
}

func TestWhatIsPackagedInstalls(t *testing.T) {
	m := newMachine(t)
	digests := m.build("1.0.0")
	archive, layout := "dist/"+packagedArchive(lockfile.ThisSystem), "dist/"+packageStem+"_oci"
	want := []string{archive, "dist/" + packagedArchive(otherSystem), "dist/" + packageStem + "_checksums.txt", layout}
	slices.Sort(want)
	m.Run(0, "plugin", "package", "own", otherSystem+"=foreign").Stdout.Is(strings.Join(want, "\n") + "\n")
	if entries, _ := os.ReadDir(m.Path("dist")); len(entries) != len(want) {
		t.Errorf("dist holds %v", entries)
	}

	m.Run(0, "plugin", "install", archive).Stderr.Lacks("not verified")
	m.wantRoundTrip(archive, digests)
	m.wantRoundTrip(layout, digests)

	// As `oras cp --from-oci-layout` does.
	handler, repo := m.registry()
	source, err := oci.NewFromFS(t.Context(), os.DirFS(m.Path(layout)))
	m.Must(err)
	_, err = oras.Copy(t.Context(), source, "1.0.0", repo, "1.0.0", oras.DefaultCopyOptions)
	m.Must(err)
	m.wantRoundTrip("oci://"+m.serve(handler.ServeHTTP)+"/acme:1.0.0", digests)
}

func TestPackageIsReproducible(t *testing.T) {
	m := newMachine(t)
	m.build("1.0.0+abc")
	m.Write("LICENSE", "terms")
	m.Write("docs/README.md", "hello")
	m.Run(0, "plugin", "package", "-o", "a", "own", otherSystem+"=foreign", "--include", "LICENSE", "--include", "docs/README.md")
	for _, name := range []string{"own", "LICENSE"} {
		m.Must(os.Chmod(m.Path(name), 0o751))
		m.Must(os.Chtimes(m.Path(name), time.Time{}, time.Unix(1e9, 0)))
	}
	m.Env = append(m.Env, "TZ=Asia/Tokyo")
	m.Run(0, "plugin", "package", "-o", "b/c", otherSystem+"=foreign", m.Path("own"), "--include", "docs/README.md", "--include", "LICENSE")
	if !maps.Equal(m.Tree("a"), m.Tree("b/c")) {
		t.Error("two runs differ")
	}
	m.Run(0, "plugin", "install", "a/"+packageStem+"+abc_oci:1.0.0_abc")

	const unpacked = packageStem + "+abc_freebsd_riscv64"
	m.Must(exec.CommandContext(t.Context(), "tar", "-xzf", m.Path("a/"+unpacked+".tar.gz"), "-C", m.Dir).Run())
	want := map[string]string{"capigen-provider-acme": "foreign", "LICENSE": "terms", "README.md": "hello"}
	if got := m.Tree(unpacked); !maps.Equal(got, want) {
		t.Errorf("the archive holds %q", got)
	}
	if _, err := exec.LookPath(m.Path(unpacked + "/capigen-provider-acme")); err != nil {
		t.Error(err)
	}
}

func TestPackageReplacesAnEarlierRun(t *testing.T) {
	m := newMachine(t)
	m.build("1.0.0")
	m.Write("dist/notes.txt", "mine")
	m.Run(0, "plugin", "package", "own", otherSystem+"=foreign")
	m.Write("own", m.Read("own")+"# rebuilt\n")
	m.Run(0, "plugin", "package", "own").Stderr.Has("removed dist/" + packagedArchive(otherSystem))

	m.Write("fresh/notes.txt", "mine")
	m.Run(0, "plugin", "package", "own", "-o", "fresh")
	if !maps.Equal(m.Tree("dist"), m.Tree("fresh")) {
		t.Errorf("dist holds %q", slices.Sorted(maps.Keys(m.Tree("dist"))))
	}
}

func TestPackageForOtherSystemsAlone(t *testing.T) {
	m := newMachine(t)
	m.Write("capigen-provider-acme", "foreign")
	m.Run(0, "plugin", "package", otherSystem+"=capigen-provider-acme", "--version", "1.0.0").Stdout.Has(packagedArchive(otherSystem))
}

func TestRefusedPackageWritesNothing(t *testing.T) {
	m := newMachine(t)
	m.build("1.0.0")
	m.Write("capigen-provider-zeta", "foreign")
	m.Write("docs/foreign", "")
	goBinary := m.Program("provider")
	for args, reason := range map[string]string{
		"absent":                              "cannot read absent: no such file",
		"docs":                                "not a regular file",
		"own foreign":                         "own and foreign are both for " + lockfile.ThisSystem,
		"own windows/amd64=foreign":           `does not run on "windows/amd64"`,
		"own linux/../..=foreign":             "does not run on",
		otherSystem + "=" + goBinary:          "is built for " + lockfile.ThisSystem + ", not " + otherSystem,
		"own --version 2.0.0":                 "reports version 1.0.0, not 2.0.0",
		"own --include absent":                "cannot read absent",
		"own --include capigen-provider-zeta": "would take it for a provider",
		"own --include foreign --include docs/foreign":             "two files named foreign",
		"own " + otherSystem + "=capigen-provider-zeta":            "is named for provider zeta",
		otherSystem + "=capigen-provider-zeta":                     "pass a --version",
		otherSystem + "=capigen-provider-zeta --version 1/../../x": "pass a --version",
		otherSystem + "=foreign --version 1.0.0":                   "call the files capigen-provider-NAME",
	} {
		m.Run(1, strings.Fields("plugin package "+args)...).Stderr.Has(reason)
	}
	m.Write("needs-a-neighbor", "#!/bin/sh\nexec sh \"$(dirname \"$0\")/own\"\n")
	m.Run(3, "plugin", "package", "needs-a-neighbor").Stderr.Has("(needs-a-neighbor) ended as it started")
	m.Run(2, "plugin", "package")
	if m.Exists("dist") {
		t.Error("dist was left")
	}
}
