package parse

// CutText returns s as a Text that is not whole.
func CutText(s string) Text { return Text{text: s} }
