package jobs

func (c *crew) goals() {}
