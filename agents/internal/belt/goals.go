package belt

func goalTools() []Tool { return nil }
