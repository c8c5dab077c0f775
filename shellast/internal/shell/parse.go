package shell

import (
	"errors"
	"fmt"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

var (
	errTooLong  = fmt.Errorf("it is longer than %d bytes", maxSource)
	errTooDeep  = errors.New("it nests too deeply")
	errComments = errors.New("too many of its comments end in a backslash")
	errTooMany  = fmt.Errorf("it has more than %d operators", maxOperators)
)

// A Parser reads one command after another. The zero value is ready to use.
type Parser struct {
	parser *syntax.Parser
	reader guardedReader
}

// parse reads src as Bash, or else as zsh. With an error it may return the statements before it.
func (p *Parser) parse(src string) (*syntax.File, error) {
	switch {
	case len(src) > maxSource:
		return nil, errTooLong
	case len(src) > maxOperators && strings.Count(src, "&")+strings.Count(src, "|") > maxOperators:
		return nil, errTooMany
	}
	file, err := p.parseWith(syntax.LangBash, src)
	if err == nil {
		return file, misreading(src)
	}
	if errors.Is(err, errTooDeep) {
		return nil, err
	}
	// Bash lets the end of the text close a here-document.
	if _, delim, ok := strings.Cut(err.Error(), "unclosed here-document `"); ok {
		closed := strings.TrimSuffix(src, "\n") + "\n" + strings.TrimSuffix(delim, "`")
		if whole, wholeErr := p.parseWith(syntax.LangBash, closed); wholeErr == nil {
			return whole, misreading(src)
		}
	}
	if zsh, zshErr := p.parseWith(syntax.LangZsh, src); zshErr == nil {
		zsh.Name = zshFile
		return zsh, misreading(src)
	}
	return file, err
}

// parseScript is parse for a script that the command runs, as a loop may do many times.
func (in *interp) parseScript(src string) (*syntax.File, error) {
	const kept = 8
	if file := in.scripts[src]; file != nil {
		return file, nil
	}
	file, err := in.Parser.parse(src)
	if err == nil && len(in.scripts) < kept {
		put(&in.scripts, src, file)
	}
	return file, err
}

// misread lists text after which the parser may not see a command that Bash runs.
var misread = []string{"$\\\n(", "\r#", "\\\r\n", "<<$'", ":-<(", ":->(", ")#;", ")#&", ")#|"}

// misreading returns an error if src holds text that the parser and Bash read differently.
func misreading(src string) error {
	for _, text := range misread {
		if strings.Contains(src, text) {
			return fmt.Errorf("the shell may read %q otherwise", text)
		}
	}
	return nil
}

// parseWith parses src. The parser lets a backslash at the end of a comment join the next line to
// the command before, which no shell does, so such a backslash is blanked and the text is parsed
// again.
func (p *Parser) parseWith(lang syntax.LangVariant, src string) (*syntax.File, error) {
	const tries = 8
	for range tries {
		file, err := p.parseOnce(lang, src)
		if file == nil || !strings.Contains(src, "\\\n") {
			return file, err
		}
		text := []byte(src)
		syntax.Walk(file, func(n syntax.Node) bool {
			if c, ok := n.(*syntax.Comment); ok && strings.HasSuffix(c.Text, "\\\n") {
				at := int(c.Hash.Offset())
				if i := strings.Index(src[at:], "\\\n"); i >= 0 {
					text[at+i] = ' '
				}
			}
			return true
		})
		if string(text) == src {
			return file, err
		}
		src = string(text)
	}
	return nil, errComments
}

// ParseBash returns the tree of src, or nil if it is no Bash or nests too deeply.
func ParseBash(src string) *syntax.File {
	if file, err := new(Parser).parseOnce(syntax.LangBash, src); err == nil {
		return file
	}
	return nil
}

func (p *Parser) parseOnce(lang syntax.LangVariant, src string) (*syntax.File, error) {
	if p.parser == nil {
		p.parser = syntax.NewParser(syntax.KeepComments(true))
	}
	syntax.Variant(lang)(p.parser)
	p.reader = guardedReader{Reader: *strings.NewReader(src)}
	file, err := p.parser.Parse(&p.reader, "")
	if p.reader.tripped {
		return nil, errTooDeep
	}
	return file, err
}

// A guardedReader stops the parser before its stack overflows, which no recover can catch. The
// parser asks for a kilobyte at a time, so measuring the stack here bounds every kind of nesting.
type guardedReader struct {
	strings.Reader
	tripped bool
}

func (r *guardedReader) Read(p []byte) (int, error) {
	const interpFrames = 8 * maxDepth // the interpreter's frames below the parser's
	var pc [1]uintptr
	consumed := int(r.Size()) - r.Len()
	if r.Len() > 0 && consumed >= 2048 && runtime.Callers(interpFrames+maxFrames, pc[:]) > 0 {
		r.tripped = true
		return 0, errTooDeep
	}
	return r.Reader.Read(p)
}
