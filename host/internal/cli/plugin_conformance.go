package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/inputfile"
	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/host/internal/plugin/conformance"
	"github.com/capigen/capigen/host/internal/plugin/supervisor"
	"github.com/capigen/capigen/sdk/driver"
)

func (a *App) pluginTestCommand() *cobra.Command {
	suite := conformance.Suite{HostVersion: a.Version}
	cmd := &cobra.Command{
		Use:   "test BINARY [CONFIG...]",
		Short: "Check that a provider conforms to the protocol",
		Long: `Run the conformance suite on a provider in any language, and print a line for each
check. It tries the provider's starter config and each CONFIG, a file or its directory,
with the facts.yaml beside it. It needs no credentials and no cloud.`,
		Example: `  capigen plugin test ./capigen-provider-acme
  capigen plugin test ./capigen-provider-acme examples/*`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if suite.Timeout <= 0 {
				return misused("--timeout must be more than 0")
			}
			if info, err := os.Stat(args[0]); err != nil {
				return refused(err)
			} else if !info.Mode().IsRegular() {
				return refused(fmt.Errorf("%s is not a file: name the provider's binary", args[0]))
			}
			if suite.Binary, err = filepath.Abs(args[0]); err != nil {
				return failed(err)
			}
			for _, arg := range args[1:] {
				config, err := readTestConfig(pipeline.ConfigPath(arg))
				if err != nil {
					return refused(err)
				}
				suite.Configs = append(suite.Configs, config)
			}
			return a.runSuite(cmd.Context(), suite)
		},
	}
	cmd.Flags().DurationVar(&suite.Timeout, "timeout", supervisor.DefaultTimeout, "how long the provider may take for one call")
	return cmd
}

func (a *App) runSuite(ctx context.Context, suite conformance.Suite) (err error) {
	if suite.WorkingDir, err = os.MkdirTemp("", "capigen"); err != nil {
		return failed(err)
	}
	defer os.RemoveAll(suite.WorkingDir)

	failures := 0
	for result := range suite.Run(ctx) {
		if err := a.write(fmt.Appendf(nil, "%-4s  %-13s  %s\n", result.Verdict, result.Check, driver.Printable(result.Summary))); err != nil {
			return err
		}
		if result.Detail != "" {
			a.printLines(result.Detail)
		}
		if result.Verdict == conformance.Failed {
			failures++
		}
	}
	if failures > 0 {
		return refused(fmt.Errorf("%s failed", count(failures, "check")))
	}
	return nil
}

func readTestConfig(path string) (conformance.Config, error) {
	factsPath := filepath.Join(filepath.Dir(path), pipeline.FactsFile)
	config, configErr := inputfile.ReadNamed(path, driver.MaxConfigSize)
	facts, factsErr := inputfile.Read(factsPath, driver.MaxFactsSize)
	if errors.Is(factsErr, inputfile.ErrAbsent) {
		factsErr = nil
	}
	return conformance.Config{
		InstallConfig: driver.File{Name: path, Data: config}, Facts: driver.File{Name: factsPath, Data: facts},
	}, cmp.Or(configErr, factsErr)
}
