// Command capigen turns an OpenShift install-config into Cluster API and Machine API objects.
package main

import "github.com/capigen/capigen/host/internal/cli"

// version is set by a release build.
var version = "0.3.0"

func main() { cli.Main(version) }
