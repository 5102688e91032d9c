package localpg

import "golang.org/x/sys/windows"

// FreeSpace is how many bytes this user can still write under a directory.
func FreeSpace(dir string) (free uint64, err error) {
	name, err := windows.UTF16PtrFromString(dir)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	}
	return free, err
}
