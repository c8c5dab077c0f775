package corpus

import (
	"cmp"

	"ampstat/corpus/internal/redact"
	"ampstat/parse"
)

// A secretList gathers where each of a session's secrets first stands.
type secretList struct {
	secrets []Secret
	seen    map[string]bool
}

func (l *secretList) add(at Secret, place SecretPlace, found []redact.Secret) {
	for _, secret := range found {
		if secret.Sure && !l.seen[secret.ID()] {
			at.Kind, at.Place = SecretKind(secret.Kind), place
			l.secrets, l.seen[secret.ID()] = append(l.secrets, at), true
		}
	}
}

// listSecrets returns the sure secrets of a session whose texts have been read. It also learns
// those that no single text shows: in replies, in outputs and in written files.
func (m *masking) listSecrets(t *Timeline) []Secret {
	list := secretList{seen: map[string]bool{}}
	question := ""
	for _, e := range t.Events {
		if e.Call != nil {
			m.listCall(&list, e.Call)
			continue
		}
		said := e.Message
		at := Secret{File: said.File, Line: said.Line}
		list.add(at, InMessage, m.shown[said.Detail])
		if said.UserWords() == "" {
			list.add(at, InMessage, m.shown[said.Text])
			question = said.Text
			continue
		}
		list.add(at, InPrompt, m.shown[said.Text])
		list.add(at, InPrompt, m.masker.LearnReply(cmp.Or(said.Detail, question), said.Text))
		question = ""
	}
	return list.secrets
}

func (m *masking) listCall(list *secretList, r *Row) {
	at := Secret{File: r.File, Line: r.Line, Call: r.ID}
	list.add(at, InInput, m.shown[r.Input])
	list.add(at, InInput, m.masker.LearnArguments(r.Tool, r.Input))
	list.add(at, InOutput, m.shown[r.BlockReason])
	call := m.logged[r]
	if call == nil {
		return
	}
	output := call.Result.Output
	for _, op := range call.Ops {
		switch op.Kind {
		case parse.OpWrite:
			list.add(at, InInput, m.masker.LearnOutput(op.Path, op.Text))
		case parse.OpRead:
			if redact.MayHoldSecrets(op.Path) {
				output = call.Result.File
			}
		}
		for _, edit := range op.Edits {
			list.add(at, InInput, m.masker.LearnOutput(op.Path, edit.New))
		}
	}
	text, _ := output.Kept()
	list.add(at, InOutput, m.masker.LearnOutput(r.Input, text))
}
