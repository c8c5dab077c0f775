package script

import (
	"encoding/json"
	"strings"
	"testing"
)

var examples = []struct{ source, want string }{
	{`const r = await tools.run({cmd: 'a\'b\x41\u{e9}\n', "n": 5, ok: true}); text(r.output)`, `run {"cmd":"a'bAé\n","n":5,"ok":true}`},
	{"const d = '/w', cmd = `rm ${d}/` + 1; tools['run']({cmd})", `run {"cmd":"rm /w/1"}`},
	{"tools.run(String.raw`a\\n`); tools.run(['a', 'b'].join(' ')); tools.get()", `run "a\\n"; run "a b"; get {}`},
	{`for (const [a, {b}] of [["x", {b: 1}], ["y", {b: 2}]]) await tools.run(a + b)`, `run "x1"; run "y2"`},
	{`const base = {dir: "/w"}, out = []; await Promise.all(["a", "b"].map(cmd => out.push(tools.run({...base, cmd}))))`,
		`run {"dir":"/w","cmd":"a"}; run {"dir":"/w","cmd":"b"}`},
	{`if (x) tools.a(); else tools.b(); // tools.c()` + "\ntext('tools.d()')", `a {}; b {}`},
	{`const c = "outer"; { const c = "inner"; tools.run(c) } tools.run(c)`, `run "inner"; run "outer"`},

	// What is computed, or may have changed, is null.
	{`const c = "a"; const f = c => tools.run(c); f("b")`, `run null`},
	{`let c = "a"; for (;;) { tools.run(c); c += "b" }`, `run null`},
	{`const list = ["a"]; list.push("b"); list.map(c => tools.run(c))`, `run null`},
	{`const o = {cmd: "a"}; const alias = o; alias.cmd = "b"; tools.run(o)`, `run null`},
	{`const o = {cmd: "a"}; Object.assign(o, x); tools.run(o)`, `run null`},
	{`let c = "a"; [c] = x; tools.run(c)`, `run null`},
	{`tools.run({cmd: "a", ...x}); tools.run({cmd: x ? "a" : "b"}); tools.run({cmd: "a", [x]: 1})`, `run null; run {"cmd":null}; run null`},

	{`tools[name]({})`, "!computed"},
	{`const {run} = tools; run({})`, "!computed"},
	{`eval(x)`, "!computed"},
	{`globalThis.tools.run()`, "!computed"},
	{`tools.run(`, "!does not parse"},
	{strings.Repeat("(", 100_000), "!does not parse"},
	{`const a = [1,2,3,4,5,6,7,8,9];` + strings.Repeat("for (const x of a) ", 12) + "f()", "!too large"},
}

func TestCalls(t *testing.T) {
	for _, e := range examples {
		calls, err := Invocations(e.source)
		var got []string
		for _, c := range calls {
			got = append(got, c.Name+" "+c.Args)
		}
		if cause, fails := strings.CutPrefix(e.want, "!"); fails {
			if err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%.80s: error %v, want %q", e.source, err, cause)
			}
		} else if err != nil || strings.Join(got, "; ") != e.want {
			t.Errorf("%s:\n got %s, %v\nwant %s", e.source, strings.Join(got, "; "), err, e.want)
		}
	}
}

func FuzzCalls(f *testing.F) {
	for _, e := range examples[:len(examples)-2] {
		f.Add(e.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		calls, _ := Invocations(source)
		for _, c := range calls {
			if c.Name == "" || !json.Valid([]byte(c.Args)) {
				t.Errorf("bad call %+v", c)
			}
		}
	})
}
