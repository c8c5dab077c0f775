// Package claude holds facts about Claude Code's gate, each with the version from which it holds.
package claude

import (
	"math"
	"strconv"
	"strings"
)

// A Version is a release of the client, in a form that compares.
type Version int

// Newest stands for a version that is not known.
const Newest Version = math.MaxInt32

const (
	minor Version = 10_000
	major         = 100 * minor
	v21           = 2*major + minor // 2.1.0
)

// The versions from which a behaviour holds.
const (
	MoreReadOnly        = v21 + 71
	HuskyProtected      = v21 + 90
	EditsBehindWrappers = v21 + 97
	ReadOnlyGlobs       = v21 + 111
	DenyBehindSudo      = v21 + 113
	BuildFilesProtected = v21 + 160
	HostWildcards       = v21 + 172
	SpawnClassified     = v21 + 178
	DiscardAfterCd      = v21 + 207
	ReadDenyStopsEdit   = v21 + 208
	AllowDirAnchored    = v21 + 214
	LengthLimit         = v21 + 214
	CriticalClassified  = v21 + 218
	BackgroundChecked   = v21 + 218
	MessagesClassified  = v21 + 222
	ReadDenyStopsWrite  = v21 + 228
	MonitorRulesDropped = v21 + 236
	BroadRulesDropped   = v21 + 241
	InputRedirects      = v21 + 257
	TeeTargets          = v21 + 269
	ServerReview        = v21 + 271
	CriticalPrompts     = v21 + 281
	NetworkReadsPrompt  = v21 + 292
)

// The two versions whose local routing was measured. Where they differ and no
// changelog dates the change, the versions between them are in doubt.
const (
	MeasuredOld = v21 + 118
	MeasuredNew = v21 + 217
)

// BetweenMeasured reports whether v lies strictly between the two measured versions.
func (v Version) BetweenMeasured() bool { return MeasuredOld < v && v < MeasuredNew }

// ParseVersion reads a version such as 2.1.118 or 2.1.118-beta. Anything else is Newest.
func ParseVersion(s string) (v Version) {
	s = strings.TrimPrefix(s, "v")
	for _, unit := range []Version{major, minor, 1} {
		rest := strings.TrimLeft(s, "0123456789")
		n, err := strconv.Atoi(s[:len(s)-len(rest)])
		if err != nil || n >= int(minor) || unit > 1 && n > 99 {
			return Newest
		}
		v += Version(n) * unit
		s = strings.TrimPrefix(rest, ".")
	}
	return v
}
