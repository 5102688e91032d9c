package outbound

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
)

// refusal is the client's own decision, in words for the person.
type refusal string

func (r refusal) Error() string { return string(r) }

// ErrTooLarge ends the reading of a reply at LargestReply.
var ErrTooLarge error = refusal(fmt.Sprintf("The reply was over %d MB, so Islet stopped reading it.", LargestReply>>20))

const errClosed = refusal("That leads to a link-local or reserved address, which Islet never contacts. Check the address.")

// Explain puts an error from the client into sentences that name the remedy.
// They hold nothing of the request or the reply, so they are safe to show, store and log.
func Explain(err error) string {
	if refused, ok := errors.AsType[refusal](err); ok {
		return string(refused)
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return "The server's name was not found. Check its spelling, and that this machine is online."
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "The server's certificate is not trusted. It may have run out, or be for another name."
	}
	if slow, ok := errors.AsType[net.Error](err); ok && slow.Timeout() {
		return "The server took too long to answer. It may be busy or asleep."
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" {
		return "Nothing answers at that address. Check that the server is running, and its port."
	}
	switch {
	case errors.Is(err, http.ErrSchemeMismatch):
		return "That server does not use https. If it is on your own network, begin its address with http://."
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return "The connection was cut before the reply was complete."
	}
	return "The connection to the server failed."
}
