package html

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

// A browser is Chromium with one tab, driven through the DevTools protocol on a pair of pipes.
type browser struct {
	t       *testing.T
	to      *os.File
	from    *bufio.Reader
	lastID  int
	session string

	loaded     bool
	file       string   // the address of the page, without its fragment
	requests   []string // the URLs that the page asked for
	complaints []string // what it logged or threw
}

type params map[string]any

// patience is generous, since a busy machine must not fail the test.
const patience = 9 * time.Minute

func findChromium(t *testing.T) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil && runtime.GOOS != "windows" {
			return path
		}
	}
	if os.Getenv("AMPSTAT_REQUIRE_TOOLS") == "1" {
		t.Fatal("chromium is not on PATH")
	}
	t.Skip("chromium is not on PATH")
	return ""
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func startBrowser(t *testing.T) *browser {
	path := findChromium(t)
	// Not t.TempDir, which fails the test if one of Chromium's processes writes a last file.
	home := must(os.MkdirTemp("", "chromium"))
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--disable-lcd-text",
		"--disable-ipc-flooding-protection", // A test changes the address faster than any reader.
		"--remote-debugging-pipe", "--user-data-dir=" + home,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it won't start as root otherwise
	}
	in, to, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	from, out, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	cmd := exec.CommandContext(ctx, path, append(args, "about:blank")...)
	var stderr bytes.Buffer
	cmd.ExtraFiles, cmd.Stderr, cmd.WaitDelay = []*os.File{in, out}, &stderr, 5*time.Second
	cmd.Env = append(os.Environ(), "HOME="+home)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = in.Close(), out.Close()
	t.Cleanup(func() {
		_ = to.Close() // which ends it
		time.AfterFunc(10*time.Second, cancel)
		_, _, _ = cmd.Wait(), from.Close(), os.RemoveAll(home)
		if t.Failed() {
			t.Logf("Chromium said:\n%.2000s", &stderr)
		}
	})

	b := &browser{t: t, to: to, from: bufio.NewReader(from)}
	var tab struct{ TargetID, SessionID string }
	b.send("Target.createTarget", params{"url": "about:blank"}, &tab)
	b.send("Target.attachToTarget", params{"targetId": tab.TargetID, "flatten": true}, &tab)
	b.session = tab.SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.send(domain+".enable", nil, nil)
	}
	b.send("Emulation.setFocusEmulationEnabled", params{"enabled": true}, nil)
	return b
}

type message struct {
	ID             int
	Method         string
	Params, Result json.RawMessage
	Error          *struct{ Message string }
}

// receive returns the next message, having noted it if it is an event.
func (b *browser) receive() (m message) {
	text, err := b.from.ReadBytes(0)
	if err == nil {
		err = json.Unmarshal(text[:len(text)-1], &m)
	}
	if err != nil {
		b.t.Fatalf("reading from Chromium: %v", err)
	}
	switch m.Method {
	case "Page.loadEventFired":
		b.loaded = true
	case "Network.requestWillBeSent":
		var p struct{ Request struct{ URL string } }
		_ = json.Unmarshal(m.Params, &p)
		b.requests = append(b.requests, p.Request.URL)
	case "Log.entryAdded", "Runtime.exceptionThrown", "Runtime.consoleAPICalled":
		b.complaints = append(b.complaints, string(m.Params))
	case "Page.javascriptDialogOpening":
		b.t.Fatalf("the page opened a dialog: %s", m.Params)
	}
	return m
}

func (b *browser) send(method string, p params, result any) {
	b.t.Helper()
	b.lastID++
	request := params{"id": b.lastID, "method": method}
	if p != nil {
		request["params"] = p
	}
	if b.session != "" {
		request["sessionId"] = b.session
	}
	if _, err := b.to.Write(append(must(json.Marshal(request)), 0)); err != nil {
		b.t.Fatal(err)
	}
	m := b.receive()
	for m.ID != b.lastID {
		m = b.receive()
	}
	if m.Error != nil {
		b.t.Fatalf("%s: %s", method, m.Error.Message)
	}
	if result != nil {
		if err := json.Unmarshal(m.Result, result); err != nil {
			b.t.Fatal(err)
		}
	}
}

// eval returns the value of a JavaScript expression.
func eval[T any](b *browser, expression string) T {
	b.t.Helper()
	var reply struct {
		Result           struct{ Value T }
		ExceptionDetails json.RawMessage
	}
	b.send("Runtime.evaluate", params{"expression": expression, "returnByValue": true, "awaitPromise": true}, &reply)
	if reply.ExceptionDetails != nil {
		b.t.Fatalf("%s: %s", expression, reply.ExceptionDetails)
	}
	return reply.Result.Value
}

// visit shows a page. When the test ends, the page must have asked for nothing and complained of nothing.
func (b *browser) visit(t *testing.T, page []byte) {
	name := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(name, page, 0o666); err != nil {
		t.Fatal(err)
	}
	b.t, b.file = t, (&url.URL{Scheme: "file", Path: name}).String()
	eval[int](b, "0") // lets the last page's events pass
	b.requests, b.complaints = nil, nil
	b.load("Page.navigate", params{"url": b.file})
	t.Cleanup(func() {
		eval[int](b, "0")
		if slices.ContainsFunc(b.requests, func(asked string) bool { return asked != b.file }) || len(b.complaints) > 0 {
			t.Errorf("the page asked for %q and logged:\n%s", b.requests, strings.Join(b.complaints, "\n"))
		}
	})
}

// open visits a page, and waits until it has read its calls.
func (b *browser) open(t *testing.T, page []byte) {
	b.visit(t, page)
	b.await(live)
}

const live = `document.body.classList.contains("live")`

// load sends a command that loads a document, and waits for that.
func (b *browser) load(method string, p params) {
	b.loaded = false
	b.send(method, p, nil)
	for !b.loaded {
		b.receive()
	}
}

// follow opens the page anew at a fragment, as a link from elsewhere does.
func (b *browser) follow(fragment string) {
	b.load("Page.navigate", params{"url": "about:blank"})
	b.load("Page.navigate", params{"url": b.file + fragment})
	b.await(live)
}

func (b *browser) reload() {
	b.load("Page.reload", nil)
	b.await(live)
}

func (b *browser) back() {
	eval[bool](b, `new Promise((done) => { addEventListener("popstate", () => done(true)); history.back() })`)
}

// await waits until a JavaScript expression is true.
func (b *browser) await(expression string) {
	b.t.Helper()
	for start := time.Now(); !eval[bool](b, expression); time.Sleep(50 * time.Millisecond) {
		said := eval[string](b, `document.getElementById("waiting").textContent`)
		if strings.Contains(said, "could not") || len(b.complaints) > 0 || time.Since(start) > time.Minute {
			b.t.Fatal(expression, said, b.complaints)
		}
	}
}

// press presses a key, as a user does.
func (b *browser) press(key string) {
	code := map[string]int{"Tab": 9, "Enter": 13, "Escape": 27}[key]
	text := map[string]string{"Enter": "\r", "/": "/"}[key]
	b.send("Input.dispatchKeyEvent", params{"type": "keyDown", "key": key, "windowsVirtualKeyCode": code, "text": text}, nil)
	b.send("Input.dispatchKeyEvent", params{"type": "keyUp", "key": key, "windowsVirtualKeyCode": code}, nil)
}

// click clicks the mouse in the middle of the element that a selector finds.
func (b *browser) click(selector string) {
	at := eval[[2]float64](b, `{
		const e = document.querySelector(`+string(must(json.Marshal(selector)))+`);
		e.scrollIntoView({block: "center"});
		const box = e.getBoundingClientRect();
		[box.x + box.width/2, box.y + box.height/2]
	}`)
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		b.send("Input.dispatchMouseEvent", params{"type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1}, nil)
	}
}

func (b *browser) resize(width, height int) {
	b.send("Emulation.setDeviceMetricsOverride", params{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false}, nil)
}

func (b *browser) emulate(media, scheme string) {
	b.send("Emulation.setEmulatedMedia", params{"media": media, "features": []params{{"name": "prefers-color-scheme", "value": scheme}}}, nil)
}
