package labels

import (
	"bytes"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base32"
	"encoding/binary"
	"errors"
	"strings"
)

// KeyColumn is the column by which a sample's sheet carries its design.
const KeyColumn = "sample_key"

var keyNames = []string{foldName(KeyColumn)}

// keyVersion starts each key, and is the version of the sheet's format. Sheets are
// filled in over weeks, so a new version must leave the old ones readable.
const keyVersion = "v1-"

// A Stratum is the part of a corpus from which a row of a sheet was drawn.
type Stratum struct {
	Design uint32 // the same for all samples from the same actions and strata
	Number uint16
	Size   uint32 // actions in the stratum
	Total  uint32 // actions in all strata
}

type keyContent struct {
	Stratum
	Row uint16 // makes the keys of one stratum differ
}

const checkLen = 4

// Key encodes s for the given row of a sheet. It is scrambled, so that whoever labels can't see
// which rows share a stratum. The scrambling has no secret, and would not stop someone who tried.
func (s Stratum) Key(row int) string {
	content, _ := binary.Append(nil, binary.BigEndian, keyContent{s, uint16(row)}) // the type has a fixed size
	check := sha256.Sum256(content)
	key := append(check[:checkLen:checkLen], scramble(content, check[:checkLen])...)
	return keyVersion + strings.ToLower(base32.StdEncoding.EncodeToString(key))
}

// scramble is its own inverse.
func scramble(content, check []byte) []byte {
	pad := sha256.Sum256(check)
	return pad[:subtle.XORBytes(pad[:], pad[:], content)]
}

func parseKey(key string) (Stratum, error) {
	damaged := errors.New("is damaged: leave that column as the sample command wrote it")
	code, ok := strings.CutPrefix(strings.ToUpper(key), strings.ToUpper(keyVersion))
	if !ok && key[0] == 'v' && strings.Contains(key, "-") {
		return Stratum{}, errors.New("is from a later version of the sheet: update ampstat")
	}
	var c keyContent
	raw, err := base32.StdEncoding.DecodeString(code)
	if !ok || err != nil || len(raw) != checkLen+binary.Size(c) {
		return Stratum{}, damaged
	}
	content := scramble(raw[checkLen:], raw[:checkLen])
	check := sha256.Sum256(content)
	_, err = binary.Decode(content, binary.BigEndian, &c)
	if err != nil || !bytes.Equal(check[:checkLen], raw[:checkLen]) {
		return Stratum{}, damaged
	}
	return c.Stratum, nil
}
