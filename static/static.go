// Package static embeds the stylesheet and scripts. The htmx folder holds
// htmx 2.0.11 and its SSE extension 2.2.4, unchanged, with their licences.
package static

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"sync"
)

// Files are served under /static/.
//
//go:embed *.css *.js *.svg htmx
var Files embed.FS

var addresses sync.Map

// Address is a file's URL. It changes with the content, so browsers may cache it for good.
func Address(name string) string {
	if address, ok := addresses.Load(name); ok {
		return address.(string)
	}
	content, _ := Files.ReadFile(name) // A wrong name shows as a 404 in the browser test.
	address := fmt.Sprintf("/static/%s?v=%.6x", name, sha256.Sum256(content))
	addresses.Store(name, address)
	return address
}
