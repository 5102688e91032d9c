package store

import "runtime/debug"

// Release names this build of Islet: its tag or commit, as the Go tool recorded it.
func Release() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
