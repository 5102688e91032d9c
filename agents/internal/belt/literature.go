package belt

func literatureTools() []Tool { return nil }
