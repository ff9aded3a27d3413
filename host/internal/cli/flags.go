package cli

import (
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/host/internal/plugin/supervisor"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/release"
)

const configHelp = `CONFIG is an install-config, a cluster's directory, or - for stdin.
It defaults to the current directory. facts.yaml and capigen.yaml beside it are
read too; flags override the release and the options of capigen.yaml.`

// clusterFlags are those of the commands that run a [batch].
type clusterFlags struct {
	// Job lacks only what says which cluster it is.
	pipeline.Job
	timeout time.Duration
	jobs    int
	// anyFile lets any file of a cluster stand for it.
	anyFile bool
	// live is zero for a command that reads no running cluster.
	live liveFlags
}

// A pace has a command's defaults for --timeout, and for --jobs on a machine with fewer CPUs than that.
type pace struct {
	timeout time.Duration
	jobs    int
}

var (
	// A job often waits for its provider, so a small machine needs more jobs than CPUs to stay busy.
	generatePace = pace{supervisor.DefaultTimeout, 16}
	// These jobs are long, and their wait for each other counts against the timeout.
	importPace   = pace{supervisor.DefaultTimeout, 8}
	discoverPace = pace{5 * time.Minute, 8}
)

// addTo adds the flags of the commands that build objects.
func (f *clusterFlags) addTo(cmd *cobra.Command, secretsDefault string) {
	f.addInputsTo(cmd)
	flags := cmd.Flags()
	choiceFlag(cmd, &f.Flags.Only, "only", "keep the objects of one API, or those of the workers",
		string(manifest.ClusterAPI), string(manifest.MachineAPI), string(manifest.Workers), pipeline.AllObjects)
	flags.StringSliceVar(&f.Flags.Kinds, "kind", nil, "keep the objects of this `KIND` (repeatable)")
	choiceFlag(cmd, &f.Flags.Secrets, "secrets", "what to do with objects that hold secrets (default: "+secretsDefault+")",
		pipeline.IncludeSecrets, pipeline.OmitSecrets)
	f.addCommonTo(cmd, generatePace)
	_ = cmd.RegisterFlagCompletionFunc("kind", cobra.FixedCompletions(engine.CommonKinds(), cobra.ShellCompDirectiveNoFileComp))
}

// addInputsTo adds the flags for what objects are built from, besides the config.
func (f *clusterFlags) addInputsTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.InfraID, "infra-id", "", "the `ID` that starts the objects' names (default: from a file, or derived)")
	optionFlag(cmd, &f.Flags.RequireInfraID, "require-infra-id", "refuse to derive an infra ID")
	flags.StringVar(&f.Facts, "facts", "", "read the cloud's facts from `FILE`")
	optionFlag(cmd, &f.Flags.Assume, "assume", "replace missing facts with assumptions, and warn of each")
	_ = cmd.MarkFlagFilename("facts", "yaml", "yml", "json")
}

// addCommonTo adds the flags of every command that checks a config.
func (f *clusterFlags) addCommonTo(cmd *cobra.Command, defaults pace) {
	cmd.Args = cobra.MaximumNArgs(1)
	flags := cmd.Flags()
	flags.SortFlags = false
	releaseFlag(cmd, &f.Release, release.Parse) // an imported cluster may be of any
	acceptFlag(cmd, &f.Accept)
	optionFlag(cmd, &f.Flags.Lenient, "lenient", "warn of unknown keys instead of refusing them")
	optionFlag(cmd, &f.Flags.Strict, "strict", "make warnings fail the run, before anything is written")
	flags.BoolVar(&f.SkipUnknown, "skip-unknown-platforms", false, "check only the common fields of a cluster that has no provider, and go on")
	f.addFleetTo(cmd, "CONFIG", defaults)
}

// addFleetTo adds the flags of every batch. root is what the command's usage calls the directory of -R.
func (f *clusterFlags) addFleetTo(cmd *cobra.Command, root string, defaults pace) {
	flags := cmd.Flags()
	flags.BoolVarP(&f.InFleet, "recursive", "R", false, "take every cluster under "+root)
	flags.IntVar(&f.jobs, "jobs", max(runtime.GOMAXPROCS(0), defaults.jobs), "work on `N` clusters at a time")
	flags.DurationVar(&f.timeout, "timeout", defaults.timeout, "how long a provider may take over a cluster, or a cluster to answer")
}

func (f *clusterFlags) addOutputTo(cmd *cobra.Command, usage string) {
	cmd.Flags().StringVarP(&f.Out.Base, "output", "o", "", usage)
	_ = cmd.MarkFlagDirname("output")
}

func (f *clusterFlags) check(cmd *cobra.Command, paths []string) error {
	given := cmd.Flags().Changed
	// An unset shell variable must not send the objects, or their names, somewhere else.
	for _, name := range []string{"output", "facts"} {
		if given(name) && cmd.Flag(name).Value.String() == "" {
			return misused("--%s is empty", name)
		}
	}
	switch {
	case slices.Contains(paths, ""):
		return misused("CONFIG is empty")
	case given("infra-id") && !providerv1.IsInfraID(f.InfraID):
		return misused("--infra-id must be %s", clusterfile.InfraIDRule)
	case given("kind") && len(f.Flags.Kinds) == 0:
		return misused("--kind is empty")
	case f.Out.Base == pipeline.Stdin:
		return misused("-o takes a directory; without it, the objects go to stdout")
	case f.InFleet && (given("infra-id") || given("facts")):
		return misused("--infra-id and --facts are for one cluster, and do not go with -R")
	case f.InFleet && slices.Contains(paths, pipeline.Stdin):
		return misused("-R takes a directory, not stdin")
	case f.jobs < 1:
		return misused("--jobs must be at least 1")
	case f.timeout <= 0:
		return misused("--timeout must be more than 0")
	}
	return nil
}

func (f *clusterFlags) job(c cluster) pipeline.Job {
	job := f.Job
	job.Config, job.ConfigNamed, job.Out.Sub = c.config, c.named, c.sub
	return job
}

// askedFormat returns the --format of a command line whose parsing has stopped at an error, perhaps before that flag.
func askedFormat(args []string) string {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	flags.BoolP("help", "h", false, "") // or pflag would print its usage
	format := flags.String("format", "", "")
	_ = flags.Parse(args)
	return *format
}

// argOr returns argument i, or the fallback if there are not so many.
func argOr(args []string, i int, fallback string) string {
	if i < len(args) {
		return args[i]
	}
	return fallback
}

// optionFlag adds a boolean flag. The value stays nil unless it is given.
func optionFlag(cmd *cobra.Command, value **bool, name, usage string) {
	cmd.Flags().VarPF(option{value}, name, "", usage).NoOptDefVal = "true"
}

type option struct{ value **bool }

func (o option) String() string   { return strconv.FormatBool(*o.value != nil && **o.value) }
func (o option) Type() string     { return "bool" }
func (o option) IsBoolFlag() bool { return true }

func (o option) Set(text string) error {
	on, err := strconv.ParseBool(text)
	*o.value = &on
	return err
}

// releaseFlag adds --release. The version stays zero unless it is given. parse says which there are.
func releaseFlag(cmd *cobra.Command, version *release.Version, parse func(string) (release.Version, error)) {
	cmd.Flags().Func("release", "the OpenShift `RELEASE`, such as 4.21", func(s string) (err error) {
		*version, err = parse(s)
		return err
	})
	var known []string
	for _, v := range engine.Releases() {
		known = append(known, v.String())
	}
	_ = cmd.RegisterFlagCompletionFunc("release", cobra.FixedCompletions(known, cobra.ShellCompDirectiveNoFileComp))
}

// acceptFlag adds --accept.
func acceptFlag(cmd *cobra.Command, codes *[]string) {
	cmd.Flags().Func("accept", "go on in spite of the errors with this `CODE`, if they can be accepted (repeatable)", func(list string) error {
		for code := range strings.SplitSeq(list, ",") {
			if !providerv1.IsName(code) {
				return fmt.Errorf("it takes a diagnostic's code, such as %s", sdk.CodeCannotWork)
			}
			*codes = append(*codes, code)
		}
		return nil
	})
	_ = cmd.RegisterFlagCompletionFunc("accept", cobra.FixedCompletions(diag.WrongResult, cobra.ShellCompDirectiveNoFileComp))
}

// choiceFlag adds a flag that takes one of a few words, and completes them.
func choiceFlag(cmd *cobra.Command, value *string, name, usage string, words ...string) {
	cmd.Flags().Var(choice{value, words}, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

type choice struct {
	value *string
	words []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return strings.Join(c.words, "|") }

func (c choice) Set(word string) error {
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("it is one of %s", strings.Join(c.words, ", "))
	}
	*c.value = word
	return nil
}
