package shorten

import (
	"maps"
	"slices"
	"testing"
)

func TestIn(t *testing.T) {
	var p Paths
	for _, home := range []string{"/home/j.doe", `C:\Users\Ann Lee`, "/Users/kim", "/root", "/data/u7"} {
		p.homes.add(home)
	}
	p.addLogs(map[string]bool{"/srv/logs/-home-j-doe-app/a.jsonl": true}, []string{"/srv/logs/"})
	for text, want := range map[string]string{
		"rm -rf /home/j.doe/app /home/j.doe.":                                        "rm -rf ~/app ~.",
		`del "C:\Users\Ann Lee\a" c:\users\kim`:                                      `del "~\a" ~`,
		`{"path":"C:\\Users\\Ann Lee\\a"}`:                                           `{"path":"~\\a"}`,
		"C:/Users/kim/a /c/Users/kim /mnt/c/Users/kim":                               "~/a ~ ~",
		"projects/-Users-kim-app/ C--Users-Ann-Lee-app":                              "projects/~-app/ ~-app",
		"/root/.ssh /data/u7/a projects/-data-u7-a":                                  "~/.ssh ~/a projects/~-a",
		"cd /Users/ki…":                                                              "cd ~…",
		"Edit(//Users/kim/a)":                                                        "Edit(~/a)",
		"/backup/home/j.doe/a":                                                       "/backup/~/a",
		"rm -rf /home/kimberly /Users/Shared/a":                                      "rm -rf ~other /Users/Shared/a",
		"/srv/logs/-home-j-doe-app/a.jsonl:12":                                       "~-app/a.jsonl:12",
		"rm /srv/logs/old.jsonl":                                                     "rm /srv/logs/old.jsonl",
		"src/home/index.ts --home-dir /api/users/7 /rootfs a/root find -root /home/": "src/home/index.ts --home-dir /api/users/7 /rootfs a/root find -root /home/",
	} {
		if got := p.In(text); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestProjectNames(t *testing.T) {
	want := map[string]string{
		"/home/ann/blog":      "blog",
		"/home/ann/work/shop": "work/shop",
		"/home/bob/shop":      "/home/bob/shop",
		"/home/ann/src/api":   "/home/ann/src/api",
		"/home/bob/src/api":   "/home/bob/src/api",
		"/c/Users/cy":         "/c/Users/cy",
	}
	if got := ProjectNames(slices.Collect(maps.Keys(want))); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
