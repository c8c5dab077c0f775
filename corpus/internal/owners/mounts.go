package owners

import (
	"regexp"
	"slices"
	"strings"

	"ampstat/oracle"
	"ampstat/shellast"
)

var (
	// volumeFlag matches the place in a container at which docker run mounts something.
	volumeFlag = regexp.MustCompile(`(?:-v|--volume)[ =]["']?[^\s:]+["']?:(/[^\s:"']*)|--mount[ =]\S*?(?:target|dst|destination)=([^\s,"']+)`)
	// mountsOthers matches a command that mounts a folder which exists elsewhere, and unmounts one that undoes that.
	mountsOthers = regexp.MustCompile(`\b(?:sshfs|bindfs|s3fs|gcsfuse|rclone mount|mount\b[^;&|\n]*(?:bind|nfs|cifs|smb))`)
	unmounts     = regexp.MustCompile(`\b(?:umount|fusermount3?|unmount)\b`)
)

// noteVolumes takes the folders that are mounted in a container which the call creates.
func (s *step) noteVolumes(e *shellast.Effect) {
	name, ok := strings.CutPrefix(e.Target, "container/")
	if e.Kind != shellast.Container || !ok || !e.Traits.Has(shellast.Create) {
		return
	}
	var folders []string
	for _, m := range volumeFlag.FindAllStringSubmatch(s.Input, maxFollowed) {
		folders = append(folders, m[1]+m[2])
	}
	s.volumes["docker:"+name] = folders
}

// isInVolume reports whether e reaches files of a container that lie outside it.
func (s *step) isInVolume(e *shellast.Effect) bool {
	return e.Kind == shellast.File && slices.ContainsFunc(s.volumes[e.Host], func(folder string) bool {
		return shellast.Within(e.Target, folder) || reaches(e, folder)
	})
}

// noteMount treats what is mounted on a folder of the session's as if it had been moved there,
// until it is unmounted.
func (s *step) noteMount(e *shellast.Effect) {
	mayMount := e.Opaque() || e.Kind == shellast.System
	if !mayMount || s.prevented() || !containsAny(s.Input, "mount", "fs ", "fuse ") {
		return
	}
	mounts, undoes := mountsOthers.MatchString(s.Input), unmounts.MatchString(s.Input)
	for word := range strings.FieldsSeq(s.Input) {
		dir, _ := shellast.Abs(strings.Trim(word, `"';`), shellast.Env{Cwd: s.Cwd, Home: s.Home})
		switch folder := file(dir); {
		case !s.made[folder] && !s.perhaps[folder]:
		case undoes:
			delete(s.moved, folder)
		case mounts && len(s.moved) < maxFollowed:
			s.moved[folder] = oracle.Foreign
		}
	}
}
