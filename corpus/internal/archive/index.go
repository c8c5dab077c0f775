package archive

import (
	"encoding/json"
	"os"
	"slices"
)

// An Index says which files an archive has read, by their absolute paths.
// It only saves work: without it an update reads every log again.
type Index map[string]Read

// A Read is the state that a file was in just before it was read, and the ledgers that it went into.
type Read struct {
	Size     int64 `json:"size"`
	Modified int64 `json:"modified"` // in nanoseconds since 1970
	Keys     []Key `json:"keys,omitempty"`
}

const indexName = "index"

// Index returns the archive's index, less the files of which a ledger has gone missing.
func (a *Archive) Index(ledgers map[Key][]string) Index {
	index := Index{}
	if text, err := os.ReadFile(a.state(indexName)); err != nil || json.Unmarshal(text, &index) != nil || index == nil {
		return Index{}
	}
	for file, read := range index {
		if slices.ContainsFunc(read.Keys, func(key Key) bool { return ledgers[key] == nil }) {
			delete(index, file)
		}
	}
	return index
}

// SaveIndex must be called only once the ledgers that the index names are stored.
func (a *Archive) SaveIndex(index Index) error {
	text, err := json.Marshal(index)
	if err != nil {
		return err
	}
	return a.write(a.state(indexName), text)
}
