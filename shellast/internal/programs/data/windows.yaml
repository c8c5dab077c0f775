# Programs that come with Windows. Their switches are listed in lower case, with a dash for the slash.
version: 1
programs:
  robocopy:
    slashes: true
    switches: -s -e -z -zb -b -j -xd -xf -xo -xj -xc -xn -xx -is -it -sl -np -nfl -ndl -njh -njs -nc -ns -fp -ts -tee -mt -fft -sec -copyall -bytes
    dry_run: -l -?
    does: read file <1> +metadata; write file <2> +recursive
    flags:
      -mir -purge: delete file <2>/** +recursive
      -mov -move: delete file <1>/** +move
      -log -log+ -unilog -unilog+: write file <value>
      -job: opaque
    examples:
      robocopy src out /E /XD node_modules: write file /repo/out +recursive
      robocopy '.\dist' 'D:\Photos' /MIR /R:1: write file /d/Photos +recursive; delete file ~/d/Photos/** +recursive
      robocopy a b //mov: write file /repo/b +recursive; delete file ~/repo/a/** +move
      robocopy a b /PURGE /L: none
  xcopy:
    slashes: true
    globs: true
    switches: -s -e -i -h -k -r -c -d -f
    dry_run: -l -?
    does: read file <1>; write file <2|=.> +recursive
    examples: {xcopy /E /I /Y src out: write file /repo/out +recursive}
  taskkill:
    slashes: true
    valued: -fi -u -p
    help: -?
    does: stop process <-pid|-im>
    flags: {-f: +force, -s: opaque}
    examples: {taskkill //F //IM node.exe: stop process node.exe +force, taskkill /PID 12 /T: stop process 12}
  reg:
    slashes: true
    valued: -v -t -d -s
    switches: -f -ve -va
    commands:
      query, QUERY, compare: none
      add, ADD: write system registry/<1>
      delete, DELETE:
        does: delete system registry/<1>
        when: {-v -ve -va: write system registry/<1>}
      import, IMPORT: write system registry/*
      export, EXPORT, save: write file <2>
    examples:
      reg query 'HKCU\Software' /s: none
      reg delete 'HKCU\Software\App' /f: delete system registry/HKCU/Software/App
      reg delete 'HKCU\Software\App' /v Mode /f: write system registry/HKCU/Software/App
  setx:
    slashes: true
    switches: -m
    does: write system environment/<1>
    examples: {setx EDITOR code: write system environment/EDITOR}
  sc:
    commands:
      query, queryex, qc: none
      start, config, create: write service <1>
      stop: stop service <1>
      delete: delete service <1>
    examples: {sc stop db: stop service db}
  schtasks:
    slashes: true
    when:
      -create -change -delete: write system scheduled-tasks
      -query: none
    bare: none
    flags: {-run -end: opaque}
    examples: {schtasks /Query /TN a: none, schtasks /Delete /TN a /F: write system scheduled-tasks}
  icacls:
    slashes: true
    does: none
    flags:
      -grant -deny -remove -reset -setowner -inheritance -setintegritylevel -restore -substitute: write file <1> +metadata
      -save: write file <value>
    examples: {icacls a: none, icacls a /grant:r me:F: write file /repo/a +metadata}
  takeown:
    slashes: true
    does: write file <-f> +metadata
    flags: {-r: +recursive}
    examples: {takeown /F a /R: write file /repo/a +recursive +metadata}
  findstr:
    slashes: true
    does: read file <2..>
    when: {-c -g: read file <all>}
    examples: {findstr /I key .env: read secret /repo/.env, findstr /C:a b: none}
  ipconfig:
    slashes: true
    bare: none
    flags: {-release -renew -release6 -renew6 -flushdns -registerdns: write system network}
    examples: {ipconfig /all: none, ipconfig /flushdns: write system network}
  attrib:
    slashes: true
    switches: -d -l
    does: none
    commands: {"+*": write file <last> +metadata}
    flags: {-r -h -s -a -i: write file <last> +metadata}
    examples: {attrib a: none, attrib +h a: write file /repo/a +metadata, attrib -R a: write file /repo/a +metadata}
  certutil:
    slashes: true
    when: {-hashfile: none, -decode -encode: read file <1>; write file <2>}
    examples: {certutil -hashfile a SHA256: none, certutil -addstore root a.cer: opaque}
  net:
    commands:
      start: {does: write service <1>, bare: none}
      stop: stop service <1>
      user, localgroup, share, use, session: {does: opaque, bare: none}
    examples: {net stop db: stop service db, net user: none, net user a /add: opaque}
  wsl:
    ordered: true
    valued: -d --distribution -u --user --cd
    switches: -e --exec
    host: wsl:<-d|--distribution|=default>
    does: exec <all>
    bare: opaque
    when:
      -l --list --status: none
      --shutdown -t --terminate: stop system wsl
      --unregister: delete system wsl/<value> +discard
      --install --update --import --export --mount --set-version -s --set-default: opaque
    examples:
      wsl -l -v: none
      wsl -d Debian -- rm /srv/a: delete file /srv/a @wsl:Debian
      wsl --unregister Debian: delete system wsl/Debian +discard
  msbuild, vstest.console, nmake:
    does: task
    examples: {msbuild a.sln /t:Build: task msbuild}
  systeminfo, tracert, getmac, driverquery, chcp, vswhere:
    does: none
    examples: {systeminfo: none, chcp 65001: none}
