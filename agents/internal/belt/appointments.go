package belt

func appointmentTools() []Tool { return nil }
