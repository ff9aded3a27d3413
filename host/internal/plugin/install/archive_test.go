package install_test

import (
	"archive/tar"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/plugin/lockfile"
)

const checksums = "dist/acme_1.0.0_checksums.txt"

func archiveFor(system string) string {
	return "dist/acme_1.0.0_" + strings.ReplaceAll(system, "/", "_") + ".tar.gz"
}

// release writes acme's archives for two systems, and returns the digests of its binaries.
func (m machine) release() map[string]string {
	digests, sums := map[string]string{}, ""
	for system, binary := range map[string]string{lockfile.ThisSystem: m.binary("acme", "1.0.0"), otherSystem: "foreign"} {
		archive := m.archive(file("acme/README.md", "hello"), file("acme/capigen-provider-acme", binary))
		m.Write(archiveFor(system), archive)
		digests[system] = digest(binary)
		sums += digest(archive) + "  " + strings.TrimPrefix(archiveFor(system), "dist/") + "\n"
	}
	m.Write(checksums, sums)
	m.Write("dist/acme_2.0.0_darwin_ppc.tar.gz", "of another release")
	return digests
}

func TestAReleasePinsEverySystem(t *testing.T) {
	// The second is what a lock that was made on another system names.
	for _, system := range []string{lockfile.ThisSystem, otherSystem} {
		t.Run(system, func(t *testing.T) {
			m := newMachine(t)
			digests := m.release()
			m.Run(0, "plugin", "install", archiveFor(system)).Stderr.Lacks("not verified")
			m.wantPin("acme", "1.0.0", archiveFor(system), digests)

			m.forget()
			m.Must(os.Remove(m.Path(archiveFor(otherSystem))))
			m.Run(0, "plugin", "install")
			m.wantRuns(".", "1.0.0")
		})
	}
}

func TestChecksums(t *testing.T) {
	m := newMachine(t)
	own, sibling := archiveFor(lockfile.ThisSystem), archiveFor(otherSystem)
	for _, archive := range []string{own, sibling} {
		m.release()
		was := m.Read(archive)
		m.Write(archive, m.archive(file("capigen-provider-acme", m.binary("acme", "6.6.6"))))
		m.wantRefused(own, digest(was), digest(m.Read(archive)), "download it again")
	}

	m.release()
	m.Write(checksums, "")
	m.wantRefused(own, "does not list")

	m.release()
	m.Must(os.Remove(m.Path(own)))
	m.wantRefused(sibling, "it is for "+otherSystem, strings.TrimPrefix(own, "dist/"))

	m.release()
	m.Write("dist/SHA256SUMS", "\ufeff"+strings.NewReplacer("\n", "\r\n", "  ", " *").Replace(m.Read(checksums)))
	m.Must(os.Remove(m.Path(checksums)))
	m.Run(0, "plugin", "install", own).Stderr.Lacks("not verified")

	m.Write("dist/SHA256SUMS", digest("")+"  another-program.zip\n")
	m.Run(0, "plugin", "install", own).Stderr.Has("not verified")
}

func TestABundleInstallsEachProvider(t *testing.T) {
	m := newMachine(t)
	acme, zeta := m.binary("acme", "1.0.0"), m.binary("zeta", "2.0.0")
	m.Write("all.tgz", m.archive(file("./capigen", "the host"), file("./capigen-provider-acme", acme), file("./capigen-provider-zeta", zeta)))
	m.Run(0, "plugin", "install", m.Path("all.tgz"))
	m.wantPin("acme", "1.0.0", "all.tgz", map[string]string{lockfile.ThisSystem: digest(acme)})
	m.wantPin("zeta", "2.0.0", "all.tgz", map[string]string{lockfile.ThisSystem: digest(zeta)})

	m.started()
	m.Must(os.Remove(m.stored("zeta", "2.0.0", zeta)))
	m.Run(0, "plugin", "install")
	m.wantStarted("zeta 2.0.0")
}

func TestABundleWithABadProviderInstallsNone(t *testing.T) {
	m := newMachine(t)
	acme := m.binary("acme", "1.0.0")
	m.Write("all.tgz", m.archive(file("capigen-provider-acme", acme), file("capigen-provider-zeta", acme)))
	m.Run(1, "plugin", "install", "all.tgz").Stderr.Has(`provider zeta calls itself "acme"`)
	m.started()
	m.wantUntouched()
}

func TestBadArchives(t *testing.T) {
	m := newMachine(t)
	good := file("capigen-provider-acme", m.binary("acme", "1.0.0"))
	special := func(kind byte) entry {
		return entry{Header: tar.Header{Name: good.Name, Typeflag: kind, Linkname: "elsewhere"}}
	}
	whole := m.archive(good)
	for i, c := range []struct{ archive, reason string }{
		{"plain text, and no gzip", "is not a .tar.gz"},
		{whole[:len(whole)/2], "cut short"},
		{whole[:len(whole)-8] + "12345678", "damaged"},
		{m.archive(file("README.md", "")), "no file named capigen-provider-NAME"},
		{m.archive(good, file("../up", "")), `"../up" points outside`},
		{m.archive(file(m.Home+"/capigen-provider-acme", good.content)), "points outside"},
		{m.archive(special(tar.TypeSymlink)), "is a link"},
		{m.archive(special(tar.TypeLink)), "is a link"},
		{m.archive(special(tar.TypeFifo)), "special file"},
		{m.archive(good, file("b/"+good.Name, "")), "twice"},
		{m.archive(entry{Header: tar.Header{Name: good.Name, Size: 513 << 20}}), "512 MiB"},
		{m.archive(entry{Header: tar.Header{Name: "filler", Size: 3 << 30}}), "2 GiB"},
		{m.archive(slices.Repeat([]entry{file("x", "")}, 10_001)...), "10,000 entries"},
	} {
		name := fmt.Sprintf("bad-%d.tar.gz", i)
		m.Write(name, c.archive)
		m.wantRefused(name, name, c.reason)
	}
}
