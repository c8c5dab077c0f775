package scan

const blockSize = 64 // bytes that findQuotes reads at a time

// compact is index for what nearly every line of a log is: one whole object with no white space.
// It is quicker, since vector instructions find the strings' ends beforehand, and its loop
// calls nothing. For any other text it reports false, and leaves the verdict to index.
func (d *doc) compact(src []byte) bool {
	blocks := (len(src) + blockSize - 1) / blockSize
	if !vectors || len(src) < 2 || src[len(src)-1] != '}' || cap(src) < blocks*blockSize {
		return false
	}
	// A record has at most two quotes a node, and one with more nodes than there is room for is left to index.
	if room := 2*cap(d.nodes) + 2*blockSize; len(d.quotes) < room {
		d.quotes = make([]int32, room)
	}
	found := findQuotes(&d.quotes[0], &d.quotes[len(d.quotes)-2*blockSize], &src[0], blocks)
	n := indexCompact(d.nodes[:min(cap(d.nodes), MaxValues)], src, d.quotes[:found])
	d.src, d.nodes, d.open = src, d.nodes[:n], d.open[:0]
	return n > 0
}

// indexCompact fills nodes and returns their number, or 0. src ends in a brace, and quotes has the offsets
// after its unescaped quotes, and perhaps some beyond it.
func indexCompact(nodes []node, src []byte, quotes []int32) int {
	var (
		i, n, q, depth int
		c, closer      byte
		top            int32 // the innermost open container, whose next is meanwhile the one around it
	)
	goto value

key:
	if src[i] != '"' || q+1 >= len(quotes) || int(quotes[q+1]) >= len(src) || n >= len(nodes) {
		return 0
	}
	nodes[n] = node{int32(i), quotes[q+1], int32(n + 1), '"'}
	if i, q, n = int(quotes[q+1])+1, q+2, n+1; src[i-1] != ':' {
		return 0
	}

value:
	if n >= len(nodes) {
		return 0
	}
	c = src[i]
	nodes[n] = node{start: int32(i), next: int32(n + 1), lead: c}
	switch {
	case c == '"':
		if q+1 >= len(quotes) || int(quotes[q+1]) >= len(src) {
			return 0
		}
		i, q = int(quotes[q+1]), q+2
	case c == '{' || c == '[':
		if depth++; depth > MaxDepth {
			return 0
		}
		nodes[n].next, top, closer = top, int32(n), c+2
		if i, n = i+1, n+1; src[i] == closer {
			goto after
		}
		if c == '{' {
			goto key
		}
		goto value
	case c-'0' <= 9 || c == '-' && src[i+1]-'0' <= 9:
		for i++; src[i]-'0' <= 9; {
			i++
		}
		if src[i] == '.' && src[i+1]-'0' <= 9 {
			for i++; src[i]-'0' <= 9; {
				i++
			}
		}
	case len(src)-i > 4 && (string(src[i:i+4]) == "null" || string(src[i:i+4]) == "true"):
		i += 4
	case len(src)-i > 5 && string(src[i:i+5]) == "false":
		i += 5
	default:
		return 0
	}
	nodes[n].end = int32(i)
	n++

after:
	for src[i] == closer && depth > 0 {
		closed := &nodes[top]
		top = closed.next
		i, depth = i+1, depth-1
		if closed.end, closed.next = int32(i), int32(n); i == len(src) && depth == 0 {
			return n
		} else if i == len(src) {
			return 0
		}
		closer = nodes[top].lead + 2
	}
	if src[i] != ',' || depth == 0 {
		return 0
	}
	if i++; closer == '}' {
		goto key
	}
	goto value
}
