package builtin

import "github.com/islet/islet/agents/internal/driver"

func (in *investigator) fromGuide() (move driver.Move, next stage, found bool) {
	return move, nil, false
}
