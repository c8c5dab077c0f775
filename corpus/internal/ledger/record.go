package ledger

import "ampstat/parse"

// Schema is the version of the ledger's form. Fields may be added without raising it.
const Schema = 2

// Kind tells a ledger's other records from its rows, which have none.
type Kind string

// The kinds of record.
const (
	RowKind     Kind = ""
	HeaderKind  Kind = "ledger"
	RunKind     Kind = "run"
	SessionKind Kind = "session"
	MessageKind Kind = "message"
	HistoryKind Kind = "history" // has the fields of a row
)

// An envelope starts every record.
type envelope struct {
	Schema int  `json:"schema"`
	Record Kind `json:"record,omitzero"`
}

type headerRecord struct {
	envelope
	Header
}

type runRecord struct {
	envelope
	Run
	Before string `json:"before,omitzero"`
	After  string `json:"after,omitzero"`
}

type sessionRecord struct {
	envelope
	Session
	// Events is how many records follow. Only a Complete timeline states it.
	Events *int `json:"events,omitzero"`
}

type messageRecord struct {
	envelope
	Session string `json:"session"`
	parse.Message
}

// rowFields is a Row without its methods, so that the codec sees its fields.
type rowFields Row

type rowRecord struct {
	envelope
	rowFields
	// Local is left out where the id's length implies it.
	Local *bool `json:"local_id,omitzero"`
	// Only a row on its own has these two, and they are not read back.
	Alarm    AlarmID `json:"alarm_id,omitzero"`
	SetAside string  `json:"set_aside,omitzero"`
}

// looksLocal reports whether an id counts as local to its session where a row doesn't say.
func looksLocal(id string) bool { return id != "" && len(id) < 16 }

// OfSession reports whether records of that kind make up a Timeline.
func (k Kind) OfSession() bool {
	return k == RowKind || k == SessionKind || k == MessageKind || k == HistoryKind
}
