package main

import (
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
)

// newLogger follows ISLET_LOG_LEVEL and ISLET_LOG_FORMAT.
func newLogger(w io.Writer) (*slog.Logger, error) {
	setting := func(name, usual string) string {
		return cmp.Or(strings.ToLower(strings.TrimSpace(os.Getenv(name))), usual)
	}
	name := setting("ISLET_LOG_LEVEL", "info")
	level, known := map[string]slog.Level{
		"debug": slog.LevelDebug, "info": slog.LevelInfo, "warn": slog.LevelWarn, "warning": slog.LevelWarn, "error": slog.LevelError,
	}[name]
	if !known {
		return nil, fmt.Errorf("ISLET_LOG_LEVEL takes debug, info, warn or error, not %q", name)
	}
	switch format, options := setting("ISLET_LOG_FORMAT", "text"), (&slog.HandlerOptions{Level: level}); format {
	case "text":
		return slog.New(slog.NewTextHandler(w, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(w, options)), nil
	default:
		return nil, fmt.Errorf("ISLET_LOG_FORMAT takes text or json, not %q", format)
	}
}
