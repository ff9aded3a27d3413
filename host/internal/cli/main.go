package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// Main runs the process's command line, and exits.
func Main(version string) {
	// With a listener, a closed pipe is an error that the command can tidy up after.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, func() {
		// The providers end with ctx. A read or a write that is blocked does not.
		time.Sleep(500 * time.Millisecond)
		os.Exit(exitInterrupted)
	})

	app := &App{Version: version, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	os.Exit(app.Run(ctx, os.Args[1:]))
}
