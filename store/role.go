package store

// Role is what an account may do with a person. Each includes those before it.
type Role int

// The roles. The numbers are stored, so they never change.
const (
	// Viewer reads charts and reports.
	Viewer Role = 10
	// Caregiver also logs and asks, and shares the person's findings and memories.
	Caregiver Role = 20
	// Owner also decides on sources, settings and sharing.
	Owner Role = 30
)
