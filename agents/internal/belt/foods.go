package belt

func foodTools() []Tool { return nil }
