package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/pipeline"
)

const connectHelp = `--connect reads a cluster with your own oc, or else kubectl, through a context of the
kubeconfig that has the cluster's server. It never writes to one. --live reads a
dump instead; with -R it takes a directory of them, and matches them by infra ID.`

// connectJobs is the default of --jobs with --connect, where a job mostly waits for its cluster.
const connectJobs = 32

// liveFlags say where running clusters are read from.
type liveFlags struct {
	dump                string
	connect             bool
	context, kubeconfig string

	// source is nil until open, and stays so if no flag asks for one.
	source pipeline.Source
}

func (f *liveFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.connect, "connect", false, "read the running cluster with oc or kubectl")
	flags.StringVar(&f.context, "context", "", "connect through the kubeconfig's context of this `NAME`")
	flags.StringVar(&f.kubeconfig, "kubeconfig", "", "with --connect, the kubeconfig `FILE` (default: as for oc)")
	flags.StringVar(&f.dump, "live", "", "read the running cluster from `DUMP`; with -R, a directory of dumps")
	_ = cmd.RegisterFlagCompletionFunc("context", cobra.NoFileCompletions)
}

func (f *liveFlags) connects() bool { return f.connect || f.context != "" }

// given reports whether a running cluster is to be read.
func (f *liveFlags) given() bool { return f.connects() || f.dump != "" }

// check checks the flags against each other, and against the command line's CONFIG.
func (f *liveFlags) check(cmd *cobra.Command, config string, inFleet bool) error {
	// An unset shell variable must not choose another cluster.
	for _, name := range []string{"live", "context", "kubeconfig"} {
		if flag := cmd.Flag(name); flag.Changed && flag.Value.String() == "" {
			return misused("--%s is empty", name)
		}
	}
	switch {
	case f.connects() && f.dump != "":
		return misused("--connect and --context take the place of --live: give one or the other")
	case f.kubeconfig != "" && !f.connects():
		return misused("--kubeconfig needs --connect")
	case f.context != "" && inFleet:
		return misused("--context is for one cluster, and does not go with -R: --connect finds each one's by its server")
	case f.dump == pipeline.Stdin && config == pipeline.Stdin:
		return misused("CONFIG and --live cannot both be stdin")
	}
	info, err := os.Stat(f.dump)
	if inFleet && (f.dump == pipeline.Stdin || err == nil && !info.IsDir()) {
		return misused("one dump is for one cluster: with -R, --live takes a directory of dumps")
	}
	return nil
}

// open makes the source.
func (f *liveFlags) open(cmd *cobra.Command, run *clusterFlags) error {
	switch {
	case f.connects():
		f.source = pipeline.Connect(f.kubeconfig, f.context, run.timeout)
		if !cmd.Flags().Changed("jobs") {
			run.jobs = max(run.jobs, connectJobs)
		}
	case f.dump != "" && run.InFleet:
		dumps, err := pipeline.ReadDumps(cmd.Context(), f.dump)
		if err != nil {
			return refused(fmt.Errorf("the dumps cannot be read: %w", err))
		}
		f.source = dumps
	case f.dump != "":
		f.source = pipeline.DumpFile(f.dump)
	}
	return nil
}

// unusedDumps returns the warnings about the dumps that a run has found no cluster for.
func (f *liveFlags) unusedDumps() []diag.Diagnostic {
	if dumps, ok := f.source.(*pipeline.DumpDir); ok {
		return dumps.Unused()
	}
	return nil
}
