package shellast

import (
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

// The vocabulary is defined in an internal package, so go doc shows only what doc.go says of it.
func TestVocabularyIsExportedAndDocumented(t *testing.T) {
	read := func(name string) string {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	doc, exports := read("doc.go"), read("effect.go")
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Effect]()) {
		if !strings.Contains(doc, "//\t"+field.Name+" ") {
			t.Errorf("doc.go lacks the field %s", field.Name)
		}
	}
	constant := regexp.MustCompile(`(?m)^\t([A-Z]\w*)(?: +\w+ = .*)?$`)
	source := read("internal/effect/effect.go") + read("internal/effect/traits.go")
	constants := constant.FindAllStringSubmatch(source, -1)
	if len(constants) == 0 {
		t.Fatal("found no constants")
	}
	for _, match := range constants {
		name := match[1]
		if !strings.Contains(doc, "//\t"+name+" ") {
			t.Errorf("doc.go lacks %s", name)
		}
		if !strings.Contains(exports, "= effect."+name+"\n") {
			t.Errorf("effect.go does not export %s", name)
		}
	}
}
