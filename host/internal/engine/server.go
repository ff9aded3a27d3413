package engine

import (
	"github.com/capigen/capigen/host/internal/input/installconfig"
	"github.com/capigen/capigen/host/internal/pools/dump"
)

// Server returns the address of the cluster's API: capigen.yaml's, else the one that an install-config implies, else "".
func (c *Cluster) Server() string {
	if c.settings != nil && (c.settings.Server != "" || c.settings.Imported()) {
		return c.settings.Server
	}
	return installconfig.Server(c.files[configDoc].Root)
}

// ReadAnswer is [ReadDump] for what the cluster at a server has answered, when it was asked for every kind.
func ReadAnswer(file File, server string) *Dump {
	read := dump.ReadWhole(file.Data)
	read.Server = server
	return newDump(file.Name, read)
}
