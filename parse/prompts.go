package parse

// A Prompt is text that a person typed, or chose as the answer to a question.
type Prompt struct{ Text string }

// listCalls fills Calls and Prompts from Events.
func (s *Session) listCalls() {
	s.Calls = make([]Call, 0, len(s.Events))
	var last *Message
	for i, e := range s.Events {
		switch m := e.Message; {
		case m == nil:
			e.Call.Turn = len(s.Prompts)
			s.Calls = append(s.Calls, *e.Call)
			s.Events[i].Call = &s.Calls[len(s.Calls)-1]
		case m.UserWords() == "":
		case last != nil && m.Kind == Answer && last.CallID == m.CallID:
			s.Prompts[len(s.Prompts)-1].Text += "\n" + m.Text
		default:
			s.Prompts, last = append(s.Prompts, Prompt{m.Text}), m
		}
	}
}
