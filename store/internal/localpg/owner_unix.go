//go:build unix

package localpg

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
)

// owner is the user that the server runs as. PostgreSQL refuses to be root.
type owner struct {
	name     string
	uid, gid int
	borrowed bool
}

func serverOwner() (owner, error) {
	if os.Geteuid() != 0 {
		return owner{uid: os.Geteuid()}, nil
	}
	for _, name := range []string{"postgres", "nobody"} {
		if found, err := user.Lookup(name); err == nil {
			uid, _ := strconv.Atoi(found.Uid)
			gid, _ := strconv.Atoi(found.Gid)
			return owner{name, uid, gid, true}, nil
		}
	}
	return owner{}, errors.New("PostgreSQL cannot run as root, and there is no user postgres or nobody: run Islet as another user")
}

// prepare makes the data directory reachable and the socket's private. The
// socket takes no password, so its directory is all that guards it.
func (o owner) prepare(dataDir, socketDir string) error {
	mode := fs.FileMode(0o700)
	if o.borrowed {
		mode = 0o711
	}
	if err := os.MkdirAll(dataDir, mode); err != nil {
		return err
	}
	if err := o.reach(dataDir); err != nil {
		return err
	}
	if err := os.Mkdir(socketDir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	info, err := os.Lstat(socketDir)
	if err != nil {
		return err
	}
	if uid := ownerOf(info); !info.IsDir() || (uid != o.uid && uid != os.Geteuid()) {
		return fmt.Errorf("%s belongs to another user", socketDir)
	}
	return errors.Join(os.Chmod(socketDir, 0o700), o.adopt(socketDir))
}

// reach lets a borrowed user pass through the data directory. The directories
// above it are not Islet's to change.
func (o owner) reach(dataDir string) error {
	if !o.borrowed {
		return nil
	}
	for dir := dataDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		info, err := os.Stat(dir)
		switch {
		case err != nil:
			return err
		case info.Mode()&0o001 != 0 || ownerOf(info) == o.uid:
		case dir != dataDir:
			return fmt.Errorf("as root, PostgreSQL runs as the user %s, who cannot enter %s", o.name, dir)
		default:
			if err := os.Chmod(dir, info.Mode()|0o011); err != nil {
				return err
			}
		}
	}
	return nil
}

// adopt hands a tree to the server's user.
func (o owner) adopt(root string) error {
	if !o.borrowed {
		return nil
	}
	return filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err == nil {
			err = os.Lchown(path, o.uid, o.gid)
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil // A stopping server removes its socket.
		}
		return err
	})
}

// processAttributes give the server a session of its own, out of reach of Ctrl-C.
func (o owner) processAttributes() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setsid: true}
	if o.borrowed {
		attributes.Credential = &syscall.Credential{Uid: uint32(o.uid), Gid: uint32(o.gid)}
	}
	return attributes
}

func ownerOf(info fs.FileInfo) int { return int(info.Sys().(*syscall.Stat_t).Uid) }

// shortTempDir ignores TMPDIR, on which two processes may disagree.
func shortTempDir() string { return "/tmp" }

func userDataDir() (string, error) {
	if runtime.GOOS == "darwin" {
		return os.UserConfigDir()
	}
	if dir := os.Getenv("XDG_DATA_HOME"); dir != "" {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
