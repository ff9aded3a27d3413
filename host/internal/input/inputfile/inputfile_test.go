package inputfile

import (
	"errors"
	"os"
	"syscall"
	"testing"
)

func TestRead(t *testing.T) {
	t.Chdir(t.TempDir())
	err := errors.Join(os.WriteFile("file", []byte("0123456789"), 0o600), os.Mkdir("dir", 0o700), syscall.Mkfifo("pipe", 0o600),
		os.Symlink("file", "link"), os.Symlink("dir", "dir-link"), os.Symlink("gone", "broken"), os.Symlink("file/below", "through-file"),
		os.Symlink("loop", "loop"), os.Symlink("pipe", "pipe-link"), os.Symlink(os.DevNull, "null"))
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]struct {
		data string
		err  error
	}{
		"file":            {data: "01234"},
		"link":            {data: "01234"},
		"null":            {},
		"":                {err: ErrAbsent},
		"absent":          {err: ErrAbsent},
		"absent/below":    {err: ErrAbsent},
		"file/below":      {err: ErrAbsent},
		"dir-link/absent": {err: ErrAbsent},
		"broken":          {err: errBrokenLink},
		"broken/a/b":      {err: errBrokenLink},
		"through-file":    {err: errBrokenLink},
		"loop":            {err: syscall.ELOOP},
		"dir":             {err: errNotRegular},
		"pipe":            {err: errNotRegular},
		"pipe-link":       {err: errNotRegular},
	} {
		if data, err := Read(path, 4); string(data) != want.data || !errors.Is(err, want.err) {
			t.Errorf("Read(%q) = %q, %v; want %q, %v", path, data, err, want.data, want.err)
		}
	}
}
