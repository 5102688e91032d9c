package views

// Tokens is the part of Settings that lets scripts and assistants in.
type Tokens struct {
	Rows []TokenRow
	// Secret is set just after it was made.
	Secret string
	// Name and Scope are as typed.
	Name, Scope string
}

func (t Tokens) scopes() []Option {
	return []Option{{"read", "Read", t.Scope != "write"}, {"write", "Read and write", t.Scope == "write"}}
}
