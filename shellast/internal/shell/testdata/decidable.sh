# Scripts, separated by blank lines, for which the calls of log must be predicted exactly.
l\og a; 'log' b; "l"og c; $'\x6cog' d; l''og e; {log,f,g}

x=log; $x a; y="log b"; $y c; e=; $e log d; "${x}" e

log a\
b "c\
d" 'e\
f' \$x "\$y \\ \n \"" a\\b '\' "'" \'

log {a,b}{1,2} {01..03} {a..c} {5..1..2} x{,y} {a} "{a,b}" \{a,b} a{b{c,d},e} {}

IFS=:; x=a::b:; log $x; x=:a; log $x; IFS=': '; x='a : b  c::d'; log $x; IFS=; x='a b'; log $x; unset IFS; log $x

x=' a b '; log 1${x}2 ""$x $x""; e=; log $e "$e" $e$e ''$e

set -- a 'b c' ''; log "$@"; log $@; log "$*"; log "x$@y"; log "${@: -1}" "${@:1:2}" $#; IFS=,; log "$*"; set --; log 0 "$@" "${1-none}"

a=(x y z); a[5]=w; unset 'a[1]'; log "${a[@]}" "${!a[@]}" ${#a[@]} "${a[-1]}" $a; a+=(v); log "${!a[@]}"; a=q; log "${a[@]}"

declare -A m=([a-b]=1); m[k]=2; k=k; m[$k]+=3; log "${m[a-b]}" "${m[$k]}" "${m["k"]}" "${m[no]:-none}" ${#m[@]}

x=a.b.c; log ${x%.*} ${x%%.*} ${x#*.} ${x##*.} ${x/./-} ${x//./-} ${x/%c/d} ${x/#a} ${x:2} ${x:0:-1} "${x%"*"}" ${x@U} "${x@Q}"

unset u; log ${u:=v} $u ${u:+w} "${u+a b}" ${u+a b} ${u+"a b"}; n=u; log ${!n}

declare -i n=2; n+=3; n=n*2; log $n; declare -u s=abc; log $s; declare -n r=s; r=x; log $s $r

readonly r=1; (r=2); log $r; a=1; export a=2 b=$a; log $a $b

log $((7 / 2)) $((-7 % 3)) $((2 ** 10)) $((0x1f + 010 + 2#11 + 10#08)) $((1 << 4 | 1)) $((!0 && ~0)); x='1+2'; log $((x * 2))

i=0; ((i++ || i++)); ((0 && i++)); log $i; a=(1 2); ((a[1] += 5)); log ${a[1]} $((a[0] + 1))

f() { local x=in; g; log $x; }; g() { log $x; x=changed; }; x=out; f; log $x

f() { shift; log "$@"; return 4; log never; }; set -- a b; f 1 2; log $? "$@"

f() { (($1 > 0)) || return; log $1; f $(($1 - 1)); }; f 3

log() { command log wrapped "$@"; }; log a; unset -f log; log b

f() { log exported "$x"; }; export -f f; x=1 bash -c f

x=1; x=2 true; log $x; x=3 eval 'log $x'; x=4 log $x

x=a; (x=b); echo | x=c; { x=d; } | cat; log $x; y=$(x=e; echo $x); log $x $y; x=f & wait; log $x

shopt -s lastpipe; echo a | read -r x; log $x

for i in 1 2 3; do for j in a b; do [ $j = b ] && continue 2; [ $i = 3 ] && break 2; log $i $j; done; done

set -- a b; for x; do log $x; done; while [ $# -gt 0 ]; do case $1 in a) log A ;; *) log other ;; esac; shift; done

set -- -v -n name -oout rest; while getopts vn:o: o; do log $o "$OPTARG"; done; shift $((OPTIND - 1)); log "$@"

case a.c in *.h | *.[ch]) log 1 ;;& a*) log 2 ;& b) log 3 ;; *) log 4 ;; esac; case '*' in "*") log 5 ;; esac; case x in [[:digit:]]) log 6 ;; [!a-c]) log 7 ;; esac

[[ a == b && a == b || a == a ]] && log 1; [[ ! a == b && a == b ]] && log 2; [[ a == a || a == b && a == b ]] && log 3; [[ ! ( a == a ) || -z a ]] || log 4

[[ v1.22 =~ ^v([0-9]+)\.([0-9]+)$ ]] && log "${BASH_REMATCH[@]}"; [[ ab =~ "a." ]] || log quoted; [[ 1+1 -eq 2 ]] && log sum

[ ] || log 1; [ -n ] && log 2; [ ! a = b ] && log 3; [ a -a '' ] || log 4; e=; [ $e ] || log 5; test 10 -gt 9 && log 6

true && log 1 || log 2; false && log 3 || log 4; false || false || log 5; ! true; log $?; (exit 7); log $?

set -e; false && log 1; ! true; f() { false; log 2; }; f || log 3; if false; then :; fi; x=$(false; echo y); log $x; false; log never

set -o pipefail; false | true || log 1; set +o pipefail; false | true && log 2

trap 'log bye $x' EXIT; x=1; (log sub); x=2; exit; log never

trap 'log never' EXIT; trap - EXIT; exec log last; log never

printf '%s,%s;' a b c >f; printf '%5s|%-3s|%03d|%x|%%|%b\n' a b 7 255 'x\ty' >>f; log "$(cat f)"; printf -v v '%s-' 1 2; log $v

log "$(echo -n a; echo -e 'b\tc\c' d; echo -E 'e\t' -n; echo --)" "$(printf 'a\n\n\n')"

x=1; cat >f <<END
	$x \$x `echo b` "q" \" \\ \
joined
END
cat >>f <<-'END'
	$x \$x
	END
cat >>f <<-END
	a $x	b
		c
	END
log "$(cat f)"

printf 'a b c\n  d  \ne' >f; while read -r x y; do log "$x" "$y"; done <f; log "$x"; while IFS= read -r l || [ -n "$l" ]; do log "$l"; done <f

IFS=, read -r a b c <<<'1,,3,4'; log "$a" "$b" "$c"; IFS=, read -ra p <<<'x,y,'; log "${p[@]}"; read <<<' r '; log "$REPLY"

printf 'a\0b c\0' | while IFS= read -r -d '' x; do log "$x"; done; printf '1\n2\n' | { read -r h; while read -r x; do log $h $x; done; }

printf 'a\nb\n' >f; while read -r x <&3; do log $x; done 3<f; while read -ru 4 x; do log u$x; done 4<f

x=$({ echo out; echo err >&2; } 2>&1 >/dev/null); log $x; x=$(echo a >/dev/stderr; echo b >/dev/stdout); log "$x"

echo a >f; echo b >>f; cp f g; : >f; mv g h; log "$(cat f h)"; echo c | tee t >/dev/null; log "$(<t)"

echo keep >f; grep keep f >f; log "[$(cat f)]"

set --; echo 'log "$1" $#; x=set; return; log never' >lib; . ./lib a b; log $x $#

printf '#!/usr/bin/env bash\nlog s "$@"\n' >s; chmod +x s; ./s a; sed -i 's/log/log edited/' s; bash s b

echo 'log piped $1' | bash -s arg; bash <<<'log here'; bash -ec 'log $0 $1; false; log never' zero one; eval 'log a;' log b; bash <(echo log file)

echo "a 'b c' d\\ e" | xargs log; printf 'a b\n c\n\n' | xargs -I % log %-% x; printf 'a,b' | xargs -d, -n1 log; printf 'a b\0c\0' | xargs -0 log z

: | xargs log empty; : | xargs -r log never; printf '1\n2\n3\n' | xargs -L2 log L; echo a b | xargs -n1 sh -c 'log sh "$1"' _

env -i PATH=/nowhere /bin/true; env A=1 sh -c 'log $A'; nice -n 1 log a; nohup log b; stdbuf -oL log c; timeout -k 1 9 log d; time log e; env -S 'log f' g

mkdir d; cd d; echo in >f; cd ..; log "$(cat d/f)"; pushd d >/dev/null; log "$(cat f)"; popd >/dev/null; cd d; cd - >/dev/null; log "$(cat d/f)"

set -f; log * a?; x='*'; log $x; set +f; log '*' \? "$x" [ a] --x=*.nothing

y=; : $(log 1) "${y:=$(log 2)}"; x=; : ${x:+$(log never)}; case $(log 3) in *) ;; esac; cat <<<$(log 4) >/dev/null; a=($(log 5)); [[ $(log 6) ]]; [[ a || $(log never) ]]

x='a.b/c.d/$1.e'; log ${x#*.} ${x##*.} ${x%.*} ${x%%.*} ${x#*.*/} ${x%/*.*} ${x#z} ${x%[[:alpha:]]} "${x#}" "${x##*}" "${x%*}" "${x#a[}"

x=$'ab\nab[c'; log "${x/a*b/\$1}" "${x//[!a]/-}" "${x/#a?/-}" "${x/%b*/-}" "${x/#/-}" "${x/%/-}" "${x//*/-}" "${x//[/-}" "${x//}"

m=$((1<<63)); log $((m+1)) $((m/-1)) $((-7%3)) $((1<<65)) $((-8>>1)) $((-2**3)) $((-1<0)); [ -2 -lt -1 ] && log lt; [[ 1+1 -ge 3 ]] || log not

log $'\18\101\501\x4g\xg\q\"\\n'; log "$(echo -e 'a\0101\101\"\\c\cb')" "$(printf '%b|\x25d' '\x41\t')"

mapfile a < <(printf 'x\n\ny'); mapfile -t b <<<''; log "${a[@]}" ${#b[@]}; bash -c 'log $# "$@"' zero one two
