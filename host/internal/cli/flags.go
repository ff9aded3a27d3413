package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/host/internal/plugin/supervisor"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/driver"
)

const configHelp = `CONFIG is a file, a directory that holds install-config.yaml, or - for stdin.
It defaults to the current directory. facts.yaml beside it is read too.`

// clusterFlags are those that generate, validate and diff share.
type clusterFlags struct {
	infraID, facts, only, secrets string
	requireInfraID                bool
	assume, lenient, recursive    bool
	kinds                         []string
	timeout                       time.Duration
	jobs                          int
	release                       *sdk.Release

	// These are for a command that has an output directory.
	out                  string
	force, kustomization bool
}

func (f *clusterFlags) addTo(cmd *cobra.Command, secretsDefault string) {
	cmd.Args = cobra.MaximumNArgs(1)
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.infraID, "infra-id", "", "the `ID` that starts the objects' names (default: from a file, or derived)")
	flags.BoolVar(&f.requireInfraID, "require-infra-id", false, "refuse to derive an infra ID")
	releaseFlag(cmd, &f.release)
	flags.StringVar(&f.facts, "facts", "", "read the cloud's facts from `FILE`")
	flags.BoolVar(&f.assume, "assume", false, "replace missing facts with assumptions, and warn of each")
	flags.BoolVar(&f.lenient, "lenient", false, "warn of unknown keys instead of refusing them")
	choiceFlag(cmd, &f.only, "only", "keep the objects of one API", string(driver.ClusterAPI), string(driver.MachineAPI))
	flags.StringSliceVar(&f.kinds, "kind", nil, "keep the objects of this `KIND` (repeatable)")
	choiceFlag(cmd, &f.secrets, "secrets", "what to do with Secrets (default: "+secretsDefault+")", "include", "omit")
	flags.BoolVarP(&f.recursive, "recursive", "R", false, "take every install-config.yaml under CONFIG")
	flags.IntVar(&f.jobs, "jobs", runtime.GOMAXPROCS(0), "work on `N` clusters at a time")
	flags.DurationVar(&f.timeout, "timeout", supervisor.DefaultTimeout, "how long a provider may take over a cluster")

	_ = cmd.MarkFlagFilename("facts", "yaml", "yml", "json")
	_ = cmd.RegisterFlagCompletionFunc("kind", cobra.FixedCompletions(new(driver.Provider).Kinds(), cobra.ShellCompDirectiveNoFileComp))
}

func (f *clusterFlags) addOutputTo(cmd *cobra.Command, usage string) {
	cmd.Flags().StringVarP(&f.out, "output", "o", "", usage)
	_ = cmd.MarkFlagDirname("output")
}

func (f *clusterFlags) check(cmd *cobra.Command, config string) error {
	given := cmd.Flags().Changed
	// An unset shell variable must not send the objects, or their names, somewhere else.
	for _, name := range []string{"output", "facts"} {
		if given(name) && cmd.Flag(name).Value.String() == "" {
			return misused("--%s is empty", name)
		}
	}
	switch {
	case config == "":
		return misused("CONFIG is empty")
	case given("infra-id") && !driver.IsInfraID(f.infraID):
		return misused("--infra-id must be %s", pipeline.InfraIDRule)
	case given("kind") && len(f.kinds) == 0:
		return misused("--kind is empty")
	case f.out == pipeline.Stdin:
		return misused("-o takes a directory; without it, the objects go to stdout")
	case f.recursive && (given("infra-id") || given("facts")):
		return misused("--infra-id and --facts are for one cluster, and do not go with -R")
	case f.recursive && config == pipeline.Stdin:
		return misused("-R takes a directory, not stdin")
	case f.jobs < 1:
		return misused("--jobs must be at least 1")
	case f.timeout <= 0:
		return misused("--timeout must be more than 0")
	}
	return nil
}

// job returns the job for the cluster in the subdirectory sub of CONFIG.
func (f *clusterFlags) job(arg, sub string, user driver.Options) pipeline.Job {
	config := filepath.Join(arg, sub, pipeline.ConfigFile)
	if !f.recursive {
		config = pipeline.ConfigPath(arg)
	}
	user.InfraID, user.Assume, user.Lenient = f.infraID, f.assume, f.lenient
	if f.release != nil {
		user.Release = *f.release
	}
	user.Selection = driver.Selection{Only: driver.Family(f.only), Kinds: f.kinds, OmitSecrets: f.secrets == "omit"}
	return pipeline.Job{
		Config: config, ConfigNamed: config == arg, Facts: f.facts, Out: outdir.Location{Base: f.out, Sub: sub},
		Options: user, RequireInfraID: f.requireInfraID, Force: f.force, Kustomization: f.kustomization, InFleet: f.recursive,
	}
}

// userEnvironment returns the options that say where the user is.
func userEnvironment() (driver.Options, error) {
	dir, err := os.Getwd()
	if err != nil {
		return driver.Options{}, failed(err)
	}
	return driver.Options{Environ: os.Environ(), WorkingDir: dir}, nil
}

// argOr returns argument i, or the fallback if there are not so many.
func argOr(args []string, i int, fallback string) string {
	if i < len(args) {
		return args[i]
	}
	return fallback
}

// releaseFlag adds --release. The release stays nil unless it is given.
func releaseFlag(cmd *cobra.Command, release **sdk.Release) {
	cmd.Flags().Func("release", "the OpenShift `RELEASE`, such as 4.21", func(s string) error {
		parsed, err := sdk.ParseRelease(s)
		*release = &parsed
		return err
	})
	var known []string
	for _, r := range sdk.Releases() {
		known = append(known, r.String())
	}
	_ = cmd.RegisterFlagCompletionFunc("release", cobra.FixedCompletions(known, cobra.ShellCompDirectiveNoFileComp))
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
