package cli

import (
	"bytes"
	"slices"

	"github.com/tidwall/gjson"

	"ampstat/cmd/internal/demo"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

// caveat is the warning that must stand with any figures from the input, or "".
// They are passed on without that input, so they must themselves say if it was scripted.
func (a *app) caveat() string {
	scripted := func(s corpus.Session) bool { return demo.Recorded(s.ID) }
	for _, in := range a.inputs {
		if slices.ContainsFunc(in.corpus.Sessions, scripted) {
			return demo.Caveat
		}
	}
	return ""
}

// emitRates is emit for a result with figures, which carries the caveat in every format.
func (a *app) emitRates(result any, doc func() *render.Doc) error {
	caveat := a.caveat()
	if caveat == "" {
		return a.emit(result, doc)
	}
	return a.emit(withCaveat{result, caveat}, func() *render.Doc {
		d := doc()
		d.Caveat = caveat
		return d
	})
}

// withCaveat is a result whose JSON object has the member "caveat".
type withCaveat struct {
	result any
	caveat string
}

func (w withCaveat) MarshalJSON() ([]byte, error) {
	var buf bytes.Buffer
	if err := render.WriteJSON(&buf, w.result); err != nil {
		return nil, err
	}
	object := bytes.TrimSpace(buf.Bytes())
	if gjson.GetBytes(object, "caveat").Exists() {
		return object, nil
	}
	object = append(object[:len(object)-1], `,"caveat":`...)
	return append(gjson.AppendJSONString(object, w.caveat), '}'), nil
}
