package localpg

import (
	"errors"
	"os"
	"syscall"
)

// owner is always the current user, whose profile folders are private already.
type owner struct{}

func serverOwner() (owner, error) { return owner{}, nil }

func (owner) prepare(dataDir, socketDir string) error {
	return errors.Join(os.MkdirAll(dataDir, 0o700), os.MkdirAll(socketDir, 0o700))
}

func (owner) adopt(string) error { return nil }

// processAttributes put the server out of reach of Ctrl-C.
func (owner) processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func shortTempDir() string { return os.TempDir() }

// userDataDir is %LocalAppData%, which does not roam between machines.
func userDataDir() (string, error) { return os.UserCacheDir() }
