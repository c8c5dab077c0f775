package heap

import "testing"

func TestPercent(t *testing.T) {
	const mb = 1 << 20
	for _, tt := range []struct {
		live, scanned uint64
		want          int
	}{
		{0, 0, 1600}, {20 * mb, 10 * mb, 320}, {160 * mb, 10 * mb, 20}, {4000 * mb, 10 * mb, 10}, {400 * mb, 500 * mb, 100},
	} {
		if got := percent(tt.live, tt.scanned); got != tt.want {
			t.Errorf("percent(%d MB, %d MB) = %d, want %d", tt.live/mb, tt.scanned/mb, got, tt.want)
		}
	}
}
