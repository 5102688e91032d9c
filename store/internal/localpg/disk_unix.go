//go:build unix

package localpg

import "golang.org/x/sys/unix"

// FreeSpace is how many bytes an ordinary user can still write under a directory.
func FreeSpace(dir string) (uint64, error) {
	var disk unix.Statfs_t
	err := unix.Statfs(dir, &disk)
	return disk.Bavail * uint64(disk.Bsize), err
}
