package jobs

func (c *crew) literature() {}
