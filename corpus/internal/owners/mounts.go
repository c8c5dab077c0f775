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
	// mountsOthers matches a mount of what exists elsewhere, unlike that of a tmpfs or an image.
	mountsOthers = regexp.MustCompile(`\b(?:sshfs|bindfs|s3fs|gcsfuse|rclone mount|mount\b[^;&|\n]*(?:bind|nfs|cifs|smb))`)
	mounters     = strings.Fields("mount sshfs bindfs s3fs gcsfuse rclone")
	unmounters   = strings.Fields("umount fusermount fusermount3")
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
	mounts := slices.Contains(mounters, e.Program) && mountsOthers.MatchString(s.Input)
	if !mounts && !slices.Contains(unmounters, e.Program) || s.prevented() {
		return
	}
	for word := range strings.FieldsSeq(s.Input) {
		dir, _ := shellast.Abs(strings.Trim(word, `"';`), shellast.Env{Cwd: s.Cwd, Home: s.Home})
		switch folder := file(dir); {
		case !s.made[folder] && !s.perhaps[folder]:
		case !mounts:
			delete(s.moved, folder)
		case len(s.moved) < maxFollowed:
			s.moved[folder] = oracle.Foreign
		}
	}
}
