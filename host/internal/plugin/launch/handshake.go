package launch

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/capigen/capigen/sdk/providerv1"
)

// maxStrayOutput is how much a provider may print before its handshake.
const maxStrayOutput = 1 << 20

// readStdout passes the handshake on to go-plugin, and all else to the output.
func (c *child) readStdout(stdout io.Reader, toPlugin io.WriteCloser) {
	defer toPlugin.Close()
	lines := bufio.NewReader(stdout)
	for stray := 0; ; {
		line, err := lines.ReadSlice('\n')
		if fields := handshakeFields(string(line)); fields != nil && err == nil {
			if cause := c.checkHandshake(fields); cause != "" {
				c.fail(cause)
				return
			}
			// Five fields only: a certificate in the sixth would panic go-plugin.
			fmt.Fprintln(toPlugin, strings.Join(fields[:5], "|"))
			break
		}
		_, _ = c.output.Write(line)
		if stray += len(line); stray > maxStrayOutput {
			c.fail("is not a capigen provider: it printed 1 MiB and no handshake")
			return
		}
		if err != nil && err != bufio.ErrBufferFull { //nolint:errorlint // ReadSlice does not wrap it
			return
		}
	}
	_, _ = io.Copy(&c.output, lines)
}

// handshakeFields splits CORE|VERSION|NETWORK|ADDRESS|PROTOCOL, or returns nil for
// any other line.
func handshakeFields(line string) []string {
	fields := append(strings.Split(strings.TrimSpace(line), "|"), "") // PROTOCOL may be absent
	if len(fields) < 5 || fields[0] == "" || fields[2] != "unix" && fields[2] != "tcp" {
		return nil
	}
	// Stray output without a newline may come before CORE, which is one digit.
	fields[0] = fields[0][len(fields[0])-1:]
	for _, number := range fields[:2] {
		if _, err := strconv.ParseUint(number, 10, 16); err != nil {
			return nil
		}
	}
	return fields
}

// checkHandshake returns what is wrong, or "".
func (c *child) checkHandshake(fields []string) string {
	version, _ := strconv.Atoi(fields[1])
	switch {
	case version != providerv1.MajorVersion:
		remedy := "upgrade capigen, or install an older release of the provider"
		if version < providerv1.MajorVersion {
			remedy = "install a newer release of the provider"
		}
		return fmt.Sprintf("speaks protocol version %d, and this capigen speaks version %d: %s", version, providerv1.MajorVersion, remedy)
	case fields[0] != "1" || fields[4] != "grpc":
		return `is not a capigen provider: its handshake is not "1|1|unix|SOCKET|grpc"`
	case fields[2] != "unix" || filepath.Dir(fields[3]) != c.socketDir:
		return "does not listen on a Unix socket in PLUGIN_UNIX_SOCKET_DIR"
	}
	return ""
}
