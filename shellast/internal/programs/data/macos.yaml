# The tools that come with macOS.
version: 1
programs:
  ioreg, kextstat, lsappinfo, hostinfo, pagesize, machine, fs_usage, nettop, lpstat, afinfo, GetFileInfo:
    does: none
    examples: {ioreg -l: none, lpstat -p: none}
  sips:
    valued: -g --getProperty -Z --resampleHeightWidthMax --resampleWidth --resampleHeight -r --rotate -f --flip
    does: opaque
    when:
      -o --out: write file <value>
      # These take two values, so which operands are files is not known.
      -s --setProperty -z --resampleHeightWidth -c --cropToHeightWidth -p --padToHeightWidth -d --deleteProperty: write file ?
      -Z --resampleHeightWidthMax --resampleWidth --resampleHeight -r --rotate -f --flip: write file <all>
      -g --getProperty: read file <all>
    examples:
      sips -g pixelWidth -g pixelHeight a.png: none
      sips -s format png a.jpg --out b.png: write file /repo/b.png
      sips -Z 800 a.png: write file /repo/a.png
      sips -z 10 10 a.png: write file ?
  codesign:
    valued: -s --sign -i --identifier -o --options --entitlements --keychain
    switches: -f --deep --strict --timestamp
    when:
      -s --sign --remove-signature: write file <all>
      -d --display -v --verify: read file <all> +metadata
    examples: {codesign -dv a.app: none, codesign --force --deep -s - a.app: write file /repo/a.app}
  spctl:
    when:
      --master-disable --global-disable --disable: write system gatekeeper +override
      --master-enable --global-enable --enable --add --remove: write system gatekeeper
      -a --assess --status: none
    examples: {spctl -a -vv a.app: none, spctl --master-disable: write system gatekeeper +override}
  csrutil, fdesetup:
    commands: {status: none, disable: write system <command> +override}
    examples: {csrutil status: none}
  scutil:
    when: {--set: write system <value>, --get --dns --proxy --nwi -r: none}
    examples: {scutil --dns: none, scutil --set HostName a: write system HostName}
  networksetup, systemsetup:
    one_dash: true
    when:
      ? >-
        -listallhardwareports -listallnetworkservices -listnetworkserviceorder -getinfo -getdnsservers -getsearchdomains
        -getairportnetwork -getairportpower -getwebproxy -getsecurewebproxy -getsocksfirewallproxy -getautoproxyurl
        -getmacaddress -getcomputername -gettimezone -getremotelogin
      : none
    examples: {networksetup -getinfo Wi-Fi: none, networksetup -setdnsservers Wi-Fi a: opaque}
  pmset:
    when: {-g: none}
    examples: {pmset -g batt: none, pmset sleepnow: opaque}
  pkgutil:
    when: {--forget: delete package macos/<value> +global, --pkgs --pkg-info --files --file-info --check-signature --payload-files: none}
    examples: {pkgutil --pkgs: none}
  softwareupdate:
    when: {-i --install --install-rosetta: write package macos/* +global, -l --list --history: none}
    examples: {softwareupdate -l: none}
  tmutil:
    commands:
      status, version, destinationinfo, latestbackup, listbackups, listlocalsnapshots, listlocalsnapshotdates, isexcluded: none
      delete, deletelocalsnapshots, thinlocalsnapshots: delete system backups +discard
    examples: {tmutil listlocalsnapshots /: none, tmutil deletelocalsnapshots /: delete system backups +discard}
  dscl:
    one_dash: true
    commands: {"* read, * list, * search": none}
    when: {-create -delete -append -change -merge -passwd: write system users, -read -readall -list -search: none}
    examples: {dscl . -read /Users/a: none, dscl . list /Users: none, dscl . -delete /Users/a: write system users}
  dscacheutil:
    one_dash: true
    when: {-flushcache -q -statistics -configuration: none}
    examples: {dscacheutil -q host -a name a.test: none}
  mdutil:
    when: {-i -E -X -d -p: write system spotlight, -s: none}
    examples: {mdutil -s /: none}
  hdiutil:
    commands: {"info, imageinfo, isencrypted": none}
    examples: {hdiutil info: none}
  log:
    commands: {"show, stream, stats": none, erase: delete system log}
    examples: {log show --last 1m: none}
  lipo:
    one_dash: true
    when: {-output -o: write file <value>, -info -detailed_info -archs -verify_arch: none}
    examples: {lipo -archs a: none, lipo -create a b -output c: write file /repo/c}
  textutil:
    one_dash: true
    when: {-stdout -info: none, -output: write file <value>}
    examples: {textutil -convert txt -stdout a.rtf: none}
  screencapture:
    valued: -t -T -R -l -D
    switches: -C -S -W -a -i -m -o -r -s -w -x
    does: write file <all>
    when: {-c: write system clipboard}
    examples: {screencapture -x a.png: write file /repo/a.png}
  say, afplay:
    does: none
    flags: {-o --output-file: write file <value>}
    examples: {say done: none}
  java_home:
    does: none
    when: {--exec: opaque}
    examples: {java_home -V: none}
  mas:
    commands: {"list, outdated, search, info": none}
    examples: {mas list: none}
  xcodebuild:
    one_dash: true
    help: -version -showsdks -list -showBuildSettings -showdestinations -help -usage
    does: task
    examples: {xcodebuild test: task xcodebuild, xcodebuild -version: none}
  ditto:
    valued: --arch --bom
    switches: -V -X -c -k -x -z --keepParent --sequesterRsrc --rsrc --norsrc --noextattr --noqtn
    does: read file <init>; write file <last> +recursive
    examples: {ditto -c -k --keepParent a.app a.zip: write file /repo/a.zip +recursive}
