# Archives, compression and patches.
version: 1
programs:
  tar, gtar, bsdtar:
    model: tar
    examples:
      tar tzf a.tgz: none
      tar czf a.tgz src: write file /repo/a.tgz
      tar -xf a.tgz -C /tmp/x: write file ~/tmp/x/**
      tar xOf a.tgz README: none
      tar -cf a.tar -T list --remove-files: write file /repo/a.tar; delete file ? +recursive
      tar --catenate -f a.tar b.tar: write file /repo/a.tar
      tar -xf a.tar -C a -C b: write file ~/repo/a/b/**
      tar -I zstd -cf a.tzst d: write file /repo/a.tzst
      tar -xf a.tar --one-top-level=/x: write file ?
      tar -cf - src --remove-files: delete file /repo/src +recursive
      tar -tf a.tar --checkpoint-action=exec=x: opaque
      tar -cf a.tar -C /a x -C /b y --remove-files: write file /repo/a.tar; delete file /a/x +recursive; delete file /b/y +recursive
  gzip, pigz, gunzip, bzip2, bunzip2, xz, unxz, zstd, unzstd, brotli:
    model: gzip
    examples:
      gzip a: delete file /repo/a; write file /repo/a.gz
      gzip -dc a.gz: none
      gunzip -k a.gz: write file /repo/a
      bzip2 -t a.bz2: none
      bunzip2 a.bz2: delete file /repo/a.bz2; write file /repo/a
      xz -k a: write file /repo/a.xz
      unxz -c a.xz: none
      zstd a: write file /repo/a.zst
      unzstd a.zst -o b: write file /repo/b
      brotli a: write file /repo/a.br
      brotli -q 11 a: write file /repo/a.br
      pigz -kp 4 a: write file /repo/a.gz
      gunzip a.tgz: delete file /repo/a.tgz; write file /repo/a.tar
      gzip --dec -k a.gz: write file /repo/a
      xz --files=list: opaque
  zcat, gzcat, bzcat, xzcat, zipinfo:
    does: read file <all>
    examples: {zcat a.gz: none, bzcat a.bz2: none, xzcat a.xz: none, zipinfo a.zip: none}
  zstdcat:
    does: read file <all>
    flags: {-o: write file <value>, --rm --train: opaque}
    examples: {zstdcat a.zst: none, zstdcat a.zst -o b: write file /repo/b}
  zgrep, bzgrep, xzgrep:
    valued: -m -A -B -C
    does: read file <2..>
    examples: {zgrep x a.gz: none}
  zip:
    model: zip
    examples:
      zip -h: none
      zip a b: write file /repo/a.zip
      zip -qr9 a.jar src: write file /repo/a.jar
      zip -r - src: none
      zip -sf a.zip: none
      zip -T a.zip: none
      zip -r$X a b: opaque; write file /repo/a.zip
      zip -d a.zip .env: write file /repo/a.zip
      zip a.zip .env --out b.zip: read secret /repo/.env +contained; write file /repo/b.zip +sensitive
      zip -m a.zip b: write file /repo/a.zip; delete file /repo/b
      zip -rm a.zip b -x c d: write file /repo/a.zip; delete file ~/repo/b/** +recursive
      zip -lf z.log a.zip b: write file /repo/z.log; write file /repo/a.zip
      zip -T -TT x a.zip: opaque
  unzip:
    valued: -P -O -I
    switches: -x
    bare: none
    does: write file <-d|=.>/**
    when: {-Z: read file <1>, -T: write file <1> +metadata, -l -t -p -c -v -z: read file <1>}
    examples:
      unzip -l a.zip: none
      unzip -qo a.zip -d out: write file ~/repo/out/**
      unzip -tT a.zip: write file /repo/a.zip +metadata
      unzip -x a.zip: write file ~/repo/**
  7z, 7za, 7zz:
    switches: -r -mx -mhe -tzip -t7z
    one_dash: true
    commands:
      l, t: read file <1>
      a *.*, u *.*, d *.*, rn *.*: {does: write file <sub>, flags: {-sdel: delete file <all|=*>}}
      # A name with no extension gets that of the archive's type.
      a, u, d, rn: {does: write file <1>*, flags: {-sdel: delete file <2..>}}
      x, e: write file ?
    examples: {7z l a.7z: none, 7z a a.7z src: write file /repo/a.7z, 7z a b src: write file ~/repo/b*}
  patch:
    model: patch
    examples:
      patch --dry-run -p1 < a.diff: none
      patch -p1 < a.diff: write file ?
      patch a.c a.diff: write file /repo/a.c
      patch -b a.c a.diff: write file /repo/a.c; write file /repo/a.c.orig
      printf -- '--- a/x\n+++ /dev/null\n' | patch -p1: delete file /repo/x
      printf -- '--- x\n+++ x.new\n' | patch -p0: write file /repo/x
      printf -- '--- x.orig\n+++ x\n' | patch -p0: write file /repo/x
      printf -- 'rename from x\nrename to x.old\n--- a/x\n+++ b/x.old\n' | patch -p1: delete file /repo/x; write file /repo/x.old
      printf -- 'deleted file mode 100644\ndiff --git a/x b/x\n--- a/x\n+++ b/x\n' | patch -p1: write file /repo/x; write file ?
      printf -- '--- x\n+++ y\n' | patch -p0: write file ?
