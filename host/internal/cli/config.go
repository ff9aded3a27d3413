package cli

import (
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/host/internal/plugin/supervisor"
)

func (a *App) configCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "config [DIR]",
		Short: "Print a cluster's capigen.yaml, merged with the files that it extends",
		Long: `Print what a cluster's capigen.yaml comes to, with the file and line of each value
that it inherits. Sections of other platforms are left out, and secrets are masked.
DIR defaults to the current directory.`,
		Example: "  capigen config clusters/prod",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			runner := a.newRunner(cmd.Context(), supervisor.DefaultTimeout)
			defer runner.Providers.Close()
			merged, err := runner.MergeSettings(cmd.Context(), pipeline.Job{Config: filepath.Join(argOr(args, 0, "."), pipeline.ConfigFile)})
			if e, ok := errors.AsType[*pipeline.Error](err); ok {
				return refuseWith(a.textPrinter(), e.Status, e.Diagnostics)
			}
			if err != nil {
				return err
			}
			if err := printAll(a.textPrinter(), merged.Diagnostics); err != nil {
				return err
			}
			return a.write(merged.Text)
		},
	}
}
