package stats

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// singles returns k of n as n clusters of one item.
func singles(k, n int) []Count {
	return append(slices.Repeat([]Count{{1, 1}}, k), slices.Repeat([]Count{{0, 1}}, n-k)...)
}

func near(t *testing.T, name string, got, want, slack float64) {
	t.Helper()
	if !(math.Abs(got-want) <= slack) {
		t.Errorf("%s = %.6f, want %.6f", name, got, want)
	}
}

func TestRate(t *testing.T) {
	for _, c := range []struct {
		name                 string
		clusters             []Count
		method               Method
		value, lo, hi, slack float64
	}{
		{"the published FNR", singles(115, 142), Bootstrap, 115.0 / 142, .738, .874, .01},
		{"all hits", singles(51, 51), ClopperPearson, 1, .9302, 1, 1e-4},
		{"no hits in large clusters", slices.Repeat([]Count{{0, 100}}, 10), ClopperPearson, 0, 0, .3085, 1e-4},
		{"empty clusters don't count", append(singles(0, 10), Count{}, Count{}), ClopperPearson, 0, 0, .3085, 1e-4},
		{"one hit is no surer than none", append(slices.Repeat([]Count{{0, 100}}, 9), Count{1, 100}), KornGraubard, .001, 0, .3085, 1e-4},
		{"one cluster", []Count{{50, 100}}, KornGraubard, .5, .0003, .9997, 1e-3},
	} {
		e := Rate(c.clusters, 1)
		if e.Method != c.method {
			t.Errorf("%s: method %s, want %s", c.name, e.Method, c.method)
		}
		near(t, c.name+": value", e.Value, c.value, 1e-12)
		near(t, c.name+": lo", e.Lo, c.lo, c.slack)
		near(t, c.name+": hi", e.Hi, c.hi, c.slack)
	}
}

func TestLikeClustersGiveAWidth(t *testing.T) {
	if e := Rate(slices.Repeat([]Count{{1, 2}}, 100), 1); e.Lo > .45 || e.Hi < .55 {
		t.Errorf("got %+v", e)
	}
}

func TestUndefined(t *testing.T) {
	e := Rate([]Count{{}, {}}, 1)
	text, err := json.Marshal(e)
	if want := `{"value":null,"lo":null,"hi":null,"k":0,"n":0,"clusters":0}`; e.Defined() || err != nil || string(text) != want {
		t.Errorf("got %s, %v", text, err)
	}
}

func TestF1(t *testing.T) {
	e := F1(Rate(singles(27, 27+22+115), 1))
	near(t, "F1", e.Value, 2*27.0/(2*27+22+115), 1e-12)
	if e.Lo >= e.Value || e.Hi <= e.Value {
		t.Errorf("got %+v", e)
	}
}

// scattered returns m clusters of 1 to size items, each with a rate of its own.
func scattered(m, size int) []Count {
	r := rand.New(rand.NewPCG(1, 2))
	clusters := make([]Count, m)
	for i := range clusters {
		n := 1 + r.IntN(size)
		clusters[i] = Count{r.IntN(n + 1), n}
	}
	return clusters
}

// With many clusters each way of resampling must come to the normal limits.
func TestResamplersAgreeWithTheory(t *testing.T) {
	for _, c := range []struct {
		m, size int
		method  Method
	}{{999, 40, Bootstrap}, {999, 2, Bootstrap}, {300_000, 3, GroupedBootstrap}, {20_000, 40, GroupedBootstrap}} {
		clusters := scattered(c.m, c.size)
		e := Rate(clusters, 1)
		variance := 0.0
		for _, x := range clusters {
			variance += square((float64(x.K) - e.Value*float64(x.N)) / float64(e.N))
		}
		half := 1.96 * math.Sqrt(variance)
		near(t, fmt.Sprint(c, " lo"), e.Lo, e.Value-half, half*.06)
		near(t, fmt.Sprint(c, " hi"), e.Hi, e.Value+half, half*.06)
		slices.Reverse(clusters)
		if again := Rate(clusters, 1); again != e || e.Method != c.method {
			t.Errorf("%v: got %+v, and reversed %+v", c, e, again)
		}
	}
}

func TestSeedDecidesTheDraws(t *testing.T) {
	clusters := scattered(100, 40)
	first, again, other := Rate(clusters, 1), Rate(clusters, 1), Rate(clusters, 2)
	if first != again || first == other {
		t.Errorf("seed 1 gave %+v and %+v, and seed 2 %+v", first, again, other)
	}
}

func BenchmarkRate(b *testing.B) {
	for _, c := range [][2]int{{12, 5}, {128, 2}, {300, 40}, {10_000, 200}, {1_000_000, 1}} {
		clusters := scattered(c[0], c[1])
		b.Run(fmt.Sprintf("%d clusters of up to %d", c[0], c[1]), func(b *testing.B) {
			for b.Loop() {
				Rate(clusters, 1)
			}
		})
	}
}
