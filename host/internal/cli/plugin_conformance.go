package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/host/internal/plugin/conformance"
	"github.com/capigen/capigen/host/internal/plugin/supervisor"
)

func (a *App) pluginTestCommand() *cobra.Command {
	suite := conformance.Suite{HostVersion: a.Version}
	cmd := &cobra.Command{
		Use:   "test BINARY [CONFIG...]",
		Short: "Check that a provider conforms to the protocol",
		Long: `Run the conformance suite on a provider in any language, and print a line for each
check. It tries the provider's starter config and each CONFIG, a file or its directory,
with the facts.yaml and capigen.yaml beside it. It needs no credentials and no cloud.

The provider must accept each CONFIG, unless a want.txt beside it has an error: then it
must refuse it. A want-4.NN.yaml or want-4.NN.txt says the same for that release.`,
		Example: `  capigen plugin test ./capigen-provider-acme
  capigen plugin test ./capigen-provider-acme examples/*`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if suite.Timeout <= 0 {
				return misused("--timeout must be more than 0")
			}
			if suite.Binary, err = providerBinary(args[0]); err != nil {
				return err
			}
			for _, arg := range args[1:] {
				configs, err := conformance.Load(pipeline.ConfigPath(arg))
				if err != nil {
					return refused(err)
				}
				suite.Configs = append(suite.Configs, configs...)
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
		if err := a.write(fmt.Appendf(nil, "%-4s  %-13s  %s\n", result.Verdict, result.Check, diag.Printable(result.Summary))); err != nil {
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
		return refused(fmt.Errorf("%s failed", diag.Count(failures, "check")))
	}
	return nil
}
