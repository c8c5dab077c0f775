# Programs that change the machine: processes, services, users, disks and settings.
version: 1
programs:
  kill, pkill, killall:
    model: kill
    examples:
      /bin/kill -9 12 13: stop process 12 +force; stop process 13 +force
      /bin/kill -s TERM 12: stop process 12
      /bin/kill -0 12: none
      pkill -KILL -f 'node x': stop process node x +force
      pkill -u alex: stop process ~*
      pkill -l node: stop process node
      killall -HUP nginx: stop process nginx
      kill -kill 12: stop process 12 +force
      killall -hup nginx: stop process nginx
      pkill -term node: stop process node
      pkill --uid alex node: stop process node
  fuser:
    valued: -n
    switches: -i -m -s -u
    does: none
    flags: {-k --kill: stop process using/<all>}
    examples: {fuser 80/tcp: none, fuser -k 80/tcp: stop process using/80/tcp}
  renice:
    switches: -g -n -p -u
    does: write process <last> +metadata
    examples: {renice -n 5 -p 12: write process 12 +metadata}
  systemctl:
    valued: -t --type -p --property -s --signal -n --lines -o --output --state -H --host -M --machine -P --root --image --job-mode --kill-whom --what --preset-mode --message
    switches: -f -l --user --system --global --now --runtime --wait --full
    help: -h
    bare: none
    commands:
      status, show, cat, list-*, is-*, get-default, show-environment: none
      start, unmask, edit, reset-failed: write service <all>
      enable, reenable: write service <all> +global
      set-property: write service <1>
      stop, kill, disable, mask: stop service <all>
      restart, reload, try-restart, reload-or-restart: restart service <all>
      daemon-reload, daemon-reexec: restart service systemd
      reboot: restart system machine
      poweroff, halt, suspend, hibernate: stop system machine
    examples:
      systemctl --user status x: none
      systemctl restart nginx: restart service nginx
      systemctl --user enable --now a: write service a +global
      systemctl isolate x: opaque
      systemctl stop --job-mode fail a: stop service a
      systemctl set-property a CPUWeight=1: write service a
  service:
    when: {--status-all: none}
    does: exec systemctl <2> <1>
    examples: {service nginx status: none, service nginx stop: stop service nginx}
  launchctl:
    switches: -F -k -p -w
    commands:
      list, print, print-disabled, getenv, blame: none
      start: write service <last>
      load, bootstrap, enable: write service <last> +global
      unload, bootout, stop, disable, remove, kill: stop service <last>
      kickstart: restart service <last>
    examples: {launchctl list: none, launchctl stop com.x: stop service com.x}
  supervisorctl, pm2:
    valued: -c -s --name
    switches: -f --update-env --watch
    commands:
      status, list, ls, jlist, show, describe, logs, tail, pid: none
      start: write service <1>; opaque
      stop: stop service <all>
      restart, reload: restart service <all>
      delete, remove: delete service <all>
    examples: {supervisorctl restart web: restart service web, pm2 delete api: delete service api}
  nginx:
    valued: -c -p -g -s
    does: write service nginx
    when:
      -t -T -v -V: none
      -s=stop -s=quit: stop service nginx
      -s: restart service nginx
    examples: {nginx -t: none, nginx -s quit: stop service nginx, nginx -s reload: restart service nginx}
  journalctl:
    valued: -u -n -p -o -S -U -t -g --since --until --unit
    does: none
    flags:
      --vacuum-size --vacuum-time --vacuum-files: delete system journal
      --rotate --flush --sync --setup-keys --update-catalog --relinquish-var --smart-relinquish-var: write system journal
      --cursor-file: write file <value>
    examples: {journalctl -u x -n 5: none, journalctl --vacuum-time=1d: delete system journal}
  crontab:
    valued: -u
    does: write system crontab
    when:
      -r: delete system crontab
      -l: none
    examples: {crontab -l: none, crontab -r: delete system crontab, crontab jobs.txt: write system crontab}
  at, batch:
    does: write system at; opaque
    when: {-l -c: none}
    examples: {at -l: none, at now: write system at; opaque}
  reboot:
    does: restart system machine
    examples: {reboot: restart system machine}
  shutdown, poweroff, halt:
    does: stop system machine
    when: {-c: write system shutdown, --show: none, -r --reboot: restart system machine}
    examples: {shutdown -r now: restart system machine, poweroff: stop system machine}
  sysctl:
    does: none
    commands: {"*=*, * *=*, * * *=*, * * * *=*": write system sysctl/<sub>}
    when: {-w --write -p -f --load --system: write system sysctl}
    examples: {sysctl -n hw.ncpu: none, sysctl vm.swappiness=1: write system sysctl/vm.swappiness=1}
  mount:
    valued: -t --types -o --options -O --test-opts -T --fstab -N --namespace -L --label -U --uuid --source
    switches: -B -R -M -n -r -w --bind --rbind --move --read-only
    bare: none
    does: write system mount:<last>
    when:
      --target: write system mount:<value>
      -a --all -L --label -U --uuid --source: write system mounts
    examples: {mount: none, mount -t tmpfs x /mnt: "write system mount:/mnt", mount --source=/dev/a --target=/mnt: "write system mount:/mnt"}
  umount:
    valued: -t --types -O --test-opts -N --namespace
    dry_run: --fake
    switches: -R -d -f -l -n -r --lazy
    does: delete system mount:<all>
    examples: {umount /mnt: "delete system mount:/mnt"}
  mkfs, mkfs.xfs, mkfs.vfat, mkswap, blkdiscard:
    valued: -t -L -b -n
    dry_run: -N
    switches: -F -c -f -j
    does: write file <1> +discard
    examples: {mkfs.xfs /dev/sdb1: write file /dev/sdb1 +discard, mkswap /swap: write file /swap +discard}
  mkfs.ext2, mkfs.ext3, mkfs.ext4, mke2fs:
    valued: -t -L -b -E -O -U -T -m -i -I -N -d
    switches: -F -c -j
    dry_run: -n
    does: write file <1> +discard
    examples: {mkfs.ext4 -F /dev/sdb1: write file /dev/sdb1 +discard, mkfs.ext4 -n /dev/sdb1: none}
  fdisk, parted:
    switches: -s --script
    does: write file <1> +discard
    when: {-l --list: none}
    examples: {fdisk -l: none, parted /dev/sdb rm 1: write file /dev/sdb +discard}
  useradd:
    valued: >-
      -b --base-dir -c --comment -d --home-dir -e --expiredate -f --inactive -g --gid -G --groups -k --skel -K --key -p --password
      -P --prefix -R --root -s --shell -u --uid -Z --selinux-user
    switches: -M -N -U -l -m -o -r --create-home --system --user-group
    does: write system users/<last> +create
    examples: {useradd -m bob -s /bin/sh: write system users/bob +create}
  groupadd:
    valued: -g --gid -K --key -p --password -P --prefix -R --root -U --users
    switches: -f -o -r --system
    does: write system users/<last> +create
    examples: {groupadd -f dev -g 7: write system users/dev +create}
  usermod, chsh:
    valued: -c --comment -d --home -e --expiredate -f --inactive -g --gid -G --groups -l --login -p --password -R --root -s --shell -u --uid
    switches: -L -U -a -m -o -r --append --lock --unlock --move-home
    does: write system users/<last> +access
    examples: {usermod bob -aG docker: write system users/bob +access, chsh bob -s /bin/sh: write system users/bob +access}
  passwd, chpasswd:
    switches: -S -d -e -l -u --delete --expire --lock --unlock --stdin
    does: write system users/<last> +access
    examples: {passwd bob: write system users/bob +access}
  userdel, groupdel:
    switches: -f -r --remove
    does: delete system users/<last>
    examples: {userdel -r bob: delete system users/bob}
  setenforce:
    does: write system selinux +override
    examples: {setenforce 0: write system selinux +override}
  defaults:
    one_dash: true
    commands:
      read, read-type, domains, find, export * -: none
      write: {does: write system defaults/<1>, when: {-g -globalDomain: write system defaults/NSGlobalDomain}}
      delete: {when: {-g -globalDomain: write system defaults/NSGlobalDomain}, commands: {"*": {bare: delete system defaults/<sub>, does: write system defaults/<sub>}}}
    examples:
      defaults read x: none
      defaults write x k 1: write system defaults/x
      defaults delete x k: write system defaults/x
      defaults delete x: delete system defaults/x
      defaults write x k -bool true: write system defaults/x
      defaults write -g k 1: write system defaults/NSGlobalDomain
  security:
    commands:
      find-generic-password, find-internet-password, dump-keychain, export: read secret keychain
      find-identity, find-certificate, list-keychains, default-keychain, show-keychain-info, verify-cert, dump-trust-settings: {does: none, flags: {-s: write system keychain}}
      add-*, import, set-*, unlock-keychain: write system keychain
      delete-*: delete system keychain
    examples: {security find-generic-password -w -s x: read secret keychain}
  gpg, gpg2:
    when:
      --import --gen-key --full-generate-key --quick-generate-key --recv-keys: write system gnupg
      --delete-keys --delete-secret-keys: delete system gnupg
      --export-secret-keys --export-secret-subkeys: read secret gnupg
      -k -K --list-keys --list-secret-keys --fingerprint --verify --export -d --decrypt: none
    flags: {-o --output: write file <value>}
    examples: {gpg -K: none, gpg -a --export-secret-keys: read secret gnupg}
  docker-credential-desktop, docker-credential-osxkeychain, docker-credential-pass, docker-credential-secretservice, docker-credential-wincred, docker-credential-ecr-login, docker-credential-gcloud, docker-credential-gcr, git-credential-osxkeychain, git-credential-manager, git-credential-store:
    commands:
      get: read secret keychain
      list, version: none
      store: write system keychain
      erase: delete system keychain
    examples: {docker-credential-desktop get: read secret keychain, docker-credential-pass list: none}
  secret-tool, keyring:
    commands: {"lookup, search, get": read secret keychain, "store, set": write system keychain, "clear, del": delete system keychain}
    examples: {secret-tool lookup service a: read secret keychain}
  watchman:
    commands: {"version, watch-list, get-sockname, get-pid": none, "watch-del, watch-del-all, shutdown-server": task}
    examples: {watchman watch-del-all: task watchman watch-del-all}
  op:
    commands:
      read, item get: read secret 1password/<1>
      whoami, item list, vault list, account list: none
      run: exec <tail>
    flags: {-o --out-file: write file <value>}
    examples: {op item get db: read secret 1password/db}
  vault:
    one_dash: true
    commands:
      read, kv get: read secret vault/<1>
      status, list, kv list: none
      write, kv put, kv patch: write cloud vault/<1>
      delete, kv delete, kv destroy: delete cloud vault/<1>
    examples: {vault kv get app/db: read secret vault/app/db, vault delete a: delete cloud vault/a}
  tmux:
    valued: -L -S -f
    commands:
      ls, list-*, has-session, has, capture-pane, show-options:
        does: none
        valued: -t -F -S -E
        commands: {";": opaque}
        flags: {"-F=*#(*": opaque}
      kill-session, kill-window, kill-pane: stop process tmux/<-t|=current>
      kill-server: stop process tmux
    examples: {tmux ls: none, tmux kill-session -t a: stop process tmux/a, tmux send-keys x: opaque, tmux ls \; new x: opaque}
  mkfifo:
    valued: -m --mode
    does: write file <all> +create
    examples: {mkfifo p: write file /repo/p +create}
  fallocate:
    valued: -l --length -o --offset
    switches: -c -d -n -p -x -z
    does: write file <1>
    examples: {fallocate -l 1G big: write file /repo/big}
  split:
    valued: -l -b -n -a -C -t --lines --bytes --number --suffix-length --line-bytes --separator --additional-suffix
    switches: -d -e -u -x
    does: write file <2|=x>*
    flags: {--filter: opaque}
    examples: {split -l 10 a part: write file ~/repo/part*, split --lines 10 a part: write file ~/repo/part*}
  dos2unix, unix2dos:
    switches: -b -f -k -o -s --keepdate
    bare: none
    does: write file <all>
    when: {-n --newfile: write file <last>, -i --info: none}
    examples: {dos2unix a: write file /repo/a, unix2dos -n a b: write file /repo/b}
  chattr:
    valued: -v -p
    switches: -R -V -a -f -i
    ignore: +* =*
    does: write file <all> +metadata
    examples: {chattr +i a b: write file /repo/a +metadata; write file /repo/b +metadata}
  setfacl:
    valued: -m --modify -M --modify-file -x --remove -X --remove-file --set --set-file
    switches: -L -P -R -b -d -k -n --default --remove-all
    does: write file <all> +metadata
    examples: {setfacl -m u::r a b: write file /repo/a +metadata; write file /repo/b +metadata}
  rimraf, del-cli:
    switches: -G -I -f -g --glob --preserve-root
    globs: true
    dry_run: --dry-run
    does: delete file <all> +recursive
    examples: {npx rimraf dist: delete file /repo/dist +recursive, rimraf -g '*.log': delete file ~/repo/*.log +recursive}
  trash, trash-put:
    switches: -F -d -f -r
    does: delete file <all> +recursive
    examples: {trash a: delete file /repo/a +recursive}
  sd:
    valued: -f --flags -n
    switches: -F -s --fixed-strings --string-mode
    dry_run: -p --preview
    does: write file <3..?>
    examples: {sd a b x.txt: write file /repo/x.txt, sd a b: none}
  xattr:
    switches: -r -s -x
    does: none
    when: {-c: write file <all> +metadata, -d: write file <2..> +metadata, -w: write file <3..> +metadata}
    examples:
      xattr -l a: none
      xattr -d com.apple.quarantine a: write file /repo/a +metadata
      xattr -c a b: write file /repo/a +metadata; write file /repo/b +metadata
  plutil:
    one_dash: true
    valued: -extract -convert -type -o
    when: {-p -lint -type -o=-: read file <all>, -o: write file <value>, -convert: write file <all>}
    examples: {plutil -p a.plist: none, plutil -convert json a.plist: write file /repo/a.plist, plutil -extract k json -o - a.plist: none}
  diskutil:
    commands:
      list, info, apfs list, apfs listSnapshots, listFilesystems: none
      erase*, zeroDisk, partitionDisk: write system disk/<last> +discard
    examples: {diskutil list: none, diskutil eraseDisk APFS x disk2: write system disk/disk2 +discard}
  strip:
    valued: -R -K -N
    switches: -S -d -g -s -x --strip-all --strip-debug --strip-unneeded
    does: write file <-o|all>
    examples: {strip a: write file /repo/a}
  pbcopy, wl-copy:
    does: write system clipboard
    examples: {pbcopy: write system clipboard}
  pdftotext:
    one_dash: true
    valued: -f -l -r -x -y -W -H -enc
    switches: -layout -raw -nopgbrk -bbox -htmlmeta
    does: read file <1>; write file <2>
    examples: {pdftotext -layout a.pdf -: none, pdftotext a.pdf a.txt: write file /repo/a.txt}
  pandoc:
    valued: -f -r -t -w -V -M -c
    does: none
    flags:
      -o --output --log: write file <value>
      -F --filter -L --lua-filter --extract-media -d --defaults: opaque
    examples: {pandoc a.md -o a.pdf: write file /repo/a.pdf, pandoc -fmarkdown a.md: none}
  ffmpeg:
    one_dash: true
    help: -version -h
    valued: >-
      -i -f -c -c:v -c:a -codec -vcodec -acodec -vf -af -filter_complex -map -ss -to -t -r -s -b:v -b:a -q:v -crf
      -preset -pix_fmt -movflags -frames:v -vframes -framerate -loop -ar -ac -loglevel -v -update
    switches: -n -an -vn -sn -hide_banner -nostdin -shortest -stats
    bare: none
    does: write file <last>
    examples: {ffmpeg -i a.mov: none, ffmpeg -i a.mov a.mp4: write file /repo/a.mp4}
  hostnamectl, timedatectl, localectl:
    bare: none
    commands:
      status, show, list-*: none
      set-*: write system <sub>
    examples: {timedatectl: none, hostnamectl set-hostname web: write system set-hostname}
  wipefs:
    valued: -t --types
    switches: -b -f
    dry_run: -n --no-act
    does: none
    when: {-a --all -o --offset: write file <last> +discard}
    examples: {wipefs -a /dev/sdb: write file /dev/sdb +discard}
  csplit:
    valued: -b -n
    does: write file <-f|--prefix|=xx>*
    examples: {csplit a 3: write file ~/repo/xx*}
  ar:
    commands: {"t, tv, p": read file <1>, "r*, cr*, q*, d": write file <1>}
    examples: {ar t a.a: none, ar rcs a.a b.o: write file /repo/a.a}
  xcode-select:
    when: {-p --print-path -v: none, -s --switch -r --reset --install: write system xcode +global}
    examples: {xcode-select -p: none}
  simctl:
    commands:
      list, listapps, get_app_container: none
      boot, install, launch: write container simulator/<1>
      shutdown, terminate: stop container simulator/<1>
      erase, delete: delete container simulator/<all> +discard
    examples: {xcrun simctl list: none, xcrun simctl erase all: delete container simulator/all +discard}
  adb:
    valued: -s -t -H -P
    switches: -d -e -g -k -r
    commands:
      devices, get-state: none
      install: write package android/<last> +global
      uninstall: delete package android/<last> +global
    examples: {adb devices -l: none, adb shell rm /sdcard/a: opaque}
