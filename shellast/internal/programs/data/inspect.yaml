# Programs that look at files or at the machine.
version: 1
programs:
  ls, dir, vdir, exa, eza, lsd:
    valued: -I --ignore --hide -w --width --sort --time-style --format
    does: read file <all|=.> +metadata
    examples: {ls -la ~/.ssh: none, dir src: none, vdir: none, eza -l: none, lsd -a: none}
  stat, gstat, du, mdls, namei, lsattr, getfacl:
    valued: -c --format --printf --max-depth --exclude
    does: read file <all> +metadata
    examples: {stat -c %s .env: none, du -sh .: none, namei -l a: none, lsattr a: none, getfacl a: none}
  file:
    valued: -m -F -e
    does: read file <all> +metadata
    flags: {-C --compile: write file magic.mgc}
    examples: {file a.bin: none}
  tree:
    valued: -L -I -P --filelimit --charset
    does: read file <all|=.> +metadata
    flags:
      -o: write file <value>
      -R: write file **/00Tree.html
    examples: {tree -L 2 src: none, tree -o t.txt: write file /repo/t.txt}
  md5sum, sha1sum, sha224sum, sha256sum, sha384sum, sha512sum, b2sum, b3sum, cksum, sum, shasum, md5:
    valued: -a --algorithm -l
    does: read file <all> +metadata
    examples: {md5sum a: none, sha1sum a: none, sha256sum -c SUMS: none, sha512sum a: none, b2sum a: none, cksum a: none, shasum -a 256 a: none, md5 a: none}
  nl:
    valued: -b -d -f -h -i -l -n -s -v -w
    does: read file <all>
    examples:
      nl -ba a.go: none
      nl -b a .env: read secret /repo/.env
      nl ~/.aws/cred*: read secret ~/home/me/.aws/cred*
      nl .codex/* /etc/*: none
      nl ~/.local/share/opencode/auth.json: read secret /home/me/.local/share/opencode/auth.json
  diff, colordiff, difft, cmp:
    valued: -U -C -x -X -I -W -F -L --exclude --label
    does: read file <all>
    examples: {diff -ru a b: none, cmp -s a b: none}
  od, hexdump, hd, strings, base32, basenc:
    valued: -A -t -N -j -n -s -e
    does: read file <all>
    examples: {od -c a: none, hexdump -C a: none, strings -n 8 .env: read secret /repo/.env, base32 a: none}
  column, fold, fmt, expand, unexpand, pr, join, tsort, look, colrm, col, numfmt:
    does: read file <all>
    examples: {column -t a: none, fold a: none, fmt a: none, expand a: none, unexpand a: none, pr a: none, join a b: none, tsort a: none, numfmt --to=si: none}
  less, more, zless:
    does: read file <all>
    commands: {"+*!*, +*|*": opaque}
    flags: {-o -O --log-file --LOG-FILE: write file <value>}
    examples: {less a: none, more a: none}
  bat, batcat:
    valued: -l --language -r --line-range --style --theme --paging
    does: read file <all>
    commands: {cache: write system bat/cache}
    flags: {--pager: opaque}
    examples: {bat -r 1:5 a.go: none}
  xxd:
    valued: -l -len -s -seek -c -cols -g -o -n -R
    switches: -r -p -ps -i -u -b -a -e
    one_dash: true
    does: read file <1>; write file <2?>
    examples: {xxd -l 64 a: none, xxd -r a.hex a.bin: write file /repo/a.bin}
  shuf:
    valued: -n --head-count -i --input-range --random-source
    does: read file <1>
    flags: {-o --output: write file <value>}
    examples: {shuf -n 1 a: none, shuf -o b a: write file /repo/b}
  iconv:
    valued: -f -t
    does: read file <all>
    flags: {-o --output: write file <value>}
    examples: {iconv -f latin1 -t utf8 a -o b: write file /repo/b}
  ag, ack:
    valued: -A -B -C -G -g -m --ignore
    does: read file <2..>
    flags: {--pager: opaque}
    examples: {ag foo src: none, ack --pager x foo: opaque}
  ast-grep:
    valued: -p --pattern -r --rewrite -l --lang -c --config --rule
    does: none
    commands: {"run, scan": none, "new, test": task}
    flags: {-U --update-all -i --interactive: write file <all|=.>}
    examples: {ast-grep -p x src: none, ast-grep run -p x -r y -U src: write file /repo/src}
  yq:
    valued: -o --output-format -p --input-format -I --indent
    switches: -N -P -M -e -r --prettyPrint
    does: read file <2..>
    commands:
      e, eval, ea, eval-all: {does: read file <2..>}
    flags:
      -i --inplace --in-place: write file <2>
      -s --split-exp: write file ?
    examples: {yq .a c.yaml: none, yq e -i .a=1 c.yaml: write file /repo/c.yaml}
  xmllint:
    one_dash: true
    valued: -xpath -schema
    does: read file <all>
    flags:
      -o -output: write file <value>
      -shell: opaque
    examples: {xmllint --output b a: write file /repo/b, xmllint -output b a: write file /repo/b, xmllint --noout a.xml: none}
  cloc, tokei, scc:
    does: none
    flags: {--out --report-file --output-file: write file <value>, --strip-comments --extract-with --sql --categorized --counted --found --ignored --write-lang-def --format-multi -o --output: opaque}
    examples: {cloc .: none, tokei: none, scc: none}
  nm, objdump, readelf, size, otool, javap, ldd, c++filt:
    does: none
    flags: {--plugin: opaque}
    examples: {nm a.o: none, objdump -d a: none, readelf -h a: none, size a: none, otool -L a: none, ldd a: none, nm --plugin p.so a.o: opaque}
  pdfinfo, ffprobe, identify, mediainfo:
    does: none
    one_dash: true
    flags: {-o -write --LogFile: write file <value>, -report: write file ffprobe-*.log}
    examples: {pdfinfo a.pdf: none, ffprobe a.mp4: none, identify a.png: none}
  arch:
    valued: -arch -e -d
    one_dash: true
    ordered: true
    bare: none
    does: exec <all>
    examples: {arch: none, arch -x86_64 brew install jq: write package brew/jq +global}
  uname, whoami, id, groups, who, w, users, last, logname, tty, nproc, uptime, free, df, locale, getconf, lsb_release, sw_vers:
    does: none
    examples: {uname -a: none, whoami: none, id -u: none, groups: none, who: none, last: none, tty: none, nproc: none, uptime: none, free -h: none, df -h: none, locale: none, getconf PAGESIZE: none, lsb_release -a: none, sw_vers: none}
  ps, pgrep, pidof, pstree, top, htop, lsof, vmstat, iostat, mpstat, vm_stat, lscpu, lsblk, lsusb, lspci, lsmod, findmnt, getent, system_profiler, mdfind, jps:
    does: none
    examples: {ps aux: none, pgrep -f x: none, pidof x: none, pstree: none, top -bn1: none, lsof -i: none, vmstat: none, iostat: none, lscpu: none, lsblk: none, lsusb: none, lspci: none, lsmod: none, findmnt: none, getent hosts db: none}
  which, whereis, where, whatis, apropos, locate, dpkg-query, fc-list:
    does: none
    examples: {which go: none, whereis go: none, whatis ls: none, apropos copy: none, locate x: none, dpkg-query -l: none}
  pkg-config:
    does: none
    flags: {--log-file: write file <value>}
    examples: {pkg-config --libs z: none, pkg-config --log-file=l z: write file /repo/l}
  apt-cache:
    does: none
    commands: {gencaches: write package apt/index}
    examples: {apt-cache search x: none, apt-cache gencaches: write package apt/index}
  sleep, yes, bc, factor, cal, uuidgen, tput, clear, sync, envsubst, pbpaste, getopt, wslpath, cygpath, tasklist:
    does: none
    examples: {sleep 1: none, yes n: none, bc -l: none, factor 6: none, cal: none, uuidgen: none, tput cols: none, clear: none, envsubst: none}
  man:
    does: none
    flags: {-P --pager -H --html -C --config-file: opaque, -c --catman -u --update: write system man/cache}
    examples: {man ls: none}
  date, gdate:
    valued: -d --date -r --reference -f --file -v -z --rfc-3339
    attached: -I
    ignore: +*
    bare: none
    does: opaque
    commands: {"0*, 1*, 2*, 3*, 4*, 5*": write system clock}
    when:
      -s --set: write system clock
      -j -d --date: none
    examples:
      date -u +%s: none
      date -Iseconds: none
      date -d yesterday +%F: none
      date -s 10:00: write system clock
      date 01011200: write system clock
      date $X: opaque
      date --rfc-3339 seconds: none
      date -j 01011200: none
  hostname:
    bare: none
    does: write system hostname
    when: {-F --file -b --boot: write system hostname}
    examples: {hostname -f: none, hostname web: write system hostname}
  dmesg:
    valued: -l -f -F -s
    attached: -L
    does: none
    flags: {-c -C --clear --read-clear: delete system kernel-log, -n -D -E --console-level --console-off --console-on: write system kernel-log}
    examples: {dmesg -T: none, dmesg -C: delete system kernel-log, dmesg -lcrit: none}
  nvidia-smi:
    one_dash: true
    does: none
    flags:
      -r --gpu-reset -pm --persistence-mode -pl --power-limit -c --compute-mode -e -ac -lgc -rgc -mig -lmc -rmc -rac -am -caa -dm -fdm -p -cc -vm -gtt: write system gpu
      --applications-clocks --reset-applications-clocks --lock-gpu-clocks --reset-gpu-clocks --lock-memory-clocks --ecc-config: write system gpu
      -f --filename: write file <value>
    commands: {"mig, drain, compute-policy, boost-slider, power-smoothing, power-profiles": write system gpu}
    examples: {nvidia-smi -L: none, nvidia-smi -pm 1: write system gpu}
