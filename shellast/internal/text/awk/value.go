package awk

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// A value is a number, a string, or input text that also counts as a number if it looks like one.
// The zero value is that of a variable never set.
type value struct {
	text   string
	num    float64
	isText bool // it compares as a string
	isNum  bool // it has no text of its own
}

func num(n float64) value { return value{num: n, isNum: true} }

func text(s string) value {
	require(len(s) <= maxText)
	return value{text: s, isText: true}
}

func boolean(b bool) value {
	if b {
		return num(1)
	}
	return num(0)
}

func input(s string) value {
	n, whole := leadingNumber(s)
	return value{text: s, num: n, isText: !whole}
}

var signedForm = regexp.MustCompile(`^[-+]?` + unsigned)

func leadingNumber(s string) (n float64, whole bool) {
	s = strings.Trim(s, " \t\n")
	digits := signedForm.FindString(s)
	n, _ = strconv.ParseFloat(digits, 64) // 0 if there is no number
	return n, s != "" && digits == s
}

func (v value) number() float64 {
	if v.isText {
		n, _ := leadingNumber(v.text)
		return n
	}
	return v.num
}

func (v value) int() int {
	require(math.Abs(v.number()) < 1<<31)
	return int(v.number())
}

func (v value) String() string {
	switch {
	case !v.isNum:
		return v.text
	case v.num == math.Trunc(v.num):
		return strconv.Itoa(v.int())
	}
	return strconv.FormatFloat(v.num, 'g', 6, 64)
}

func (v value) truth() bool { return v.isText && v.text != "" || !v.isText && v.num != 0 }
