package parse

// Text is a string from a log that stays undecoded until it is asked for.
type Text struct {
	text  string
	whole bool
}

// NewText returns s as a whole Text.
func NewText(s string) Text { return Text{text: s, whole: true} }

// String decodes the text. Of one that is not Whole it gives the parts that were kept.
func (t Text) String() string { return t.text }

// Whole reports whether the text is present, and was cut short neither by the client nor by the reader.
func (t Text) Whole() bool { return t.whole }
