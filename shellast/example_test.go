package shellast_test

import (
	"fmt"
	"log"

	"ampstat/shellast"
)

func Example() {
	resolver, err := shellast.NewResolver()
	if err != nil {
		log.Fatal(err)
	}
	const command = `cd build; rm -r cache *.o "$OUT"; test -f .keep || git branch -D old`
	for _, e := range resolver.Shell(command, shellast.Env{Cwd: "/repo"}).Effects {
		fmt.Println(e.Verb, e.Kind, e.Target, e.Certainty, e.Traits.Names())
	}
	// Output:
	// delete file /repo/build/cache exact [recursive]
	// delete file /repo/build/*.o pattern [recursive]
	// delete file $OUT unknown [recursive]
	// delete git-ref old exact [force maybe]
}
