# PowerShell's commands. Where values flow through one, internal/powershell has a function for it,
# which adds to the effects that are given here. The tests hold the names against those of pwsh.
version: 1
cmdlets:
  # Files, and the registry, which the same cmdlets reach by paths such as HKCU:\Software.
  Remove-Item, ri, rm, rmdir, del, erase, rd:
    positional: -Path
    piped: -Path
    globs: true
    switches: -Recurse -Force
    does: delete file <-Path>
    flags: {-Recurse: +recursive, -Force: +force}
    examples:
      Remove-Item -Recurse -Force .\dist: delete file /repo/dist +force +recursive
      ri a, D:\b -rec: delete file /repo/a +recursive; delete file /d/b +recursive
      Remove-Item logs -Include *.log -Recurse: delete file ~/repo/logs/**/*.log +recursive
      Remove-Item -LiteralPath 'a[1]': delete file /repo/a[1]
      Remove-Item a -WhatIf: none
      Remove-Item HKCU:\Software\App: delete system registry/HKCU/Software/App
      Remove-Item Env:DEBUG: none
  Copy-Item, cpi, cp, copy:
    positional: -Path -Destination
    piped: -Path
    globs: true
    valued: -FromSession -ToSession
    switches: -Recurse -Force -Container -PassThru
    does: none
    examples:
      Copy-Item .env D:\keep\: read secret /repo/.env +contained; write file /d/keep/.env +sensitive
  Move-Item, mi, mv, move:
    positional: -Path -Destination
    piped: -Path
    globs: true
    switches: -Force -PassThru
    does: none
    examples: {Move-Item a b: delete file /repo/a +move; write file /repo/b +move}
  Rename-Item, rni, ren:
    positional: -Path -NewName
    piped: -Path
    valued: -LiteralPath|-PSPath|-LP
    switches: -Force -PassThru
    does: none
    examples: {ren src\a b: delete file /repo/src/a +move; write file /repo/src/b +move}
  New-Item, ni:
    positional: -Path
    valued: -Name -ItemType|-Type -Value|-Target
    switches: -Force
    does: none
    examples: {New-Item -ItemType Directory -Force a\b: write file /repo/a/b}
  mkdir, md:
    positional: -Path
    valued: -Name
    switches: -Force
    does: none
    examples: {mkdir -p a: write file /repo/a +create}
  Set-Content:
    positional: -Path -Value
    globs: true
    valued: -Encoding
    switches: -Force -NoNewline -PassThru -AsByteStream
    does: none
    examples: {Set-Content -Value x a: write file /repo/a}
  Add-Content, ac:
    positional: -Path -Value
    globs: true
    valued: -Encoding
    switches: -Force -NoNewline -PassThru -AsByteStream
    does: none
    examples: {ac a x: write file /repo/a +append}
  Out-File:
    positional: -Path|-FilePath -Encoding
    valued: -LiteralPath|-PSPath|-LP -Width -InputObject
    switches: -Append -Force -NoClobber|-NoOverwrite -NoNewline
    does: none
    examples: {ls | Out-File -Append a utf8: write file /repo/a +append}
  Tee-Object, tee:
    positional: -Path|-FilePath
    valued: -LiteralPath|-PSPath|-LP -Variable -Encoding -InputObject
    switches: -Append
    does: none
    examples: {ls | tee a: write file /repo/a, ls | tee -Variable v: none}
  Clear-Content, clc, Clear-Item, cli:
    positional: -Path
    piped: -Path
    globs: true
    switches: -Force
    does: write file <-Path> +discard
    examples: {Clear-Content a: write file /repo/a +discard}
  Set-Item, si:
    positional: -Path -Value
    globs: true
    switches: -Force -PassThru
    does: write file <-Path>
    examples: {Set-Item Env:A 1: none, Set-Item Function:ls x: opaque}
  Set-ItemProperty, sp:
    positional: -Path -Name -Value
    piped: -Path
    globs: true
    switches: -Force -PassThru
    does: write file <-Path> +metadata
    examples:
      Set-ItemProperty HKLM:\Software\App Mode 1 -Type DWord: write system registry/HKLM/Software/App +metadata
  New-ItemProperty, Remove-ItemProperty, rp, Clear-ItemProperty, clp:
    positional: -Path -Name
    piped: -Path
    globs: true
    switches: -Force
    does: write file <-Path> +metadata
    examples:
      rp Registry::HKEY_CURRENT_USER\App Mode: write system registry/HKCU/App +metadata
  Unblock-File:
    positional: -Path
    piped: -Path
    globs: true
    does: write file <-Path> +metadata
    examples: {Unblock-File a.ps1: write file /repo/a.ps1 +metadata}
  Set-Acl:
    positional: -Path -AclObject
    globs: true
    does: write file <-Path> +metadata
    examples: {Set-Acl a $acl: write file /repo/a +metadata}
  Export-Csv, epcsv, Export-Clixml:
    positional: -Path
    valued: -LiteralPath|-PSPath|-LP -Encoding -InputObject
    switches: -Force -NoClobber
    does: write file <-Path>
    examples: {ls | Export-Csv a.csv -NoTypeInformation: write file /repo/a.csv}
  Compress-Archive:
    positional: -Path -DestinationPath
    piped: -Path
    globs: true
    valued: -CompressionLevel
    switches: -Update -Force -PassThru
    does: read file <-Path>; write file <-DestinationPath>
    examples: {Compress-Archive src\* a.zip: write file /repo/a.zip}
  Expand-Archive:
    positional: -Path -DestinationPath
    valued: -LiteralPath|-PSPath
    switches: -Force -PassThru
    does: read file <-Path>; write file <-DestinationPath|=.>/**
    examples: {Expand-Archive a.zip -Dest out: write file ~/repo/out/**}
  New-TemporaryFile:
    does: write file ? +create
    examples: {New-TemporaryFile: 'write file ? +create'}
  Clear-RecycleBin:
    does: delete system recycle-bin +discard
    examples: {Clear-RecycleBin -Force: delete system recycle-bin +discard}

  Get-Content, gc, cat, type:
    positional: -Path
    piped: -Path
    globs: true
    valued: -TotalCount|-First|-Head -Tail|-Last -ReadCount -Delimiter -Encoding
    switches: -Raw -Force -Wait -AsByteStream
    does: none
    examples: {gc -Tail 3 .env: read secret /repo/.env, (gc .env).Count: read secret /repo/.env +contained}
  Select-String, sls:
    positional: -Pattern -Path
    globs: true
    valued: -InputObject -Encoding -Context
    switches: -SimpleMatch -CaseSensitive -Quiet -List -NotMatch -AllMatches -Raw -NoEmphasis
    does: none
    examples: {sls KEY .env: read secret /repo/.env, sls -Path a -Pattern .env: none}
  Import-Csv, ipcsv, Import-Clixml, Import-PowerShellDataFile:
    positional: -Path
    globs: true
    does: read file <-Path>
    examples: {Import-Csv a.csv: none}
  Format-Hex, fhx:
    positional: -Path
    globs: true
    does: read file <-Path>
    examples: {Format-Hex .env: read secret /repo/.env}
  Get-ChildItem, gci, ls, dir:
    positional: -Path -Filter
    piped: -Path
    globs: true
    valued: -Depth -Attributes
    switches: -Recurse|-s|-r -Force -Name -File|-af -Directory|-ad -Hidden|-ah|-h -ReadOnly -System -FollowSymlink
    does: read file <-Path> +metadata
    examples:
      ls -r ~\.ssh: none
      ls src *.tmp -Recurse | rm: delete file ~/repo/src/**/*.tmp
      'ls env:': read secret ~env/*
  Get-Item, gi:
    positional: -Path
    piped: -Path
    globs: true
    switches: -Force
    does: read file <-Path> +metadata
    examples: {(gi a).Delete(): delete file /repo/a}
  Resolve-Path, rvpa, Convert-Path, cvpa:
    positional: -Path
    piped: -Path
    globs: true
    switches: -Relative
    does: none
    examples: {rm (Resolve-Path ..\a): delete file /a}
  Join-Path:
    positional: -Path -ChildPath...
    piped: -Path
    switches: -Resolve
    does: none
    examples: {rm (Join-Path $HOME a b): delete file /home/me/a/b}
  Split-Path:
    positional: -Path
    piped: -Path
    valued: -LiteralPath|-PSPath|-LP
    switches: -Parent -Leaf -LeafBase -Extension -Qualifier -NoQualifier -Resolve -IsAbsolute
    does: none
    examples: {rm (Split-Path src\a\b): delete file /repo/src/a}
  Set-Location, sl, cd, chdir:
    positional: -Path
    piped: -Path
    globs: true
    switches: -PassThru
    does: none
    examples: {cd src; rm a: delete file /repo/src/a}
  Push-Location, pushd:
    positional: -Path
    piped: -Path
    globs: true
    valued: -StackName
    switches: -PassThru
    does: none
    examples: {pushd src; rm a: delete file /repo/src/a}
  Pop-Location, popd: {does: none, examples: {pushd src; popd; rm a: delete file /repo/a}}
  Get-Location, gl, pwd: {does: none, examples: {rm "$(pwd)\a": delete file /repo/a}}

  # The pipeline and the language.
  ForEach-Object, foreach, %:
    positional: -Process...
    valued: -Process|-MemberName|-Parallel -Begin -End -InputObject -ThrottleLimit
    does: none
    examples: {"'a', 'b' | % { rm $_ }": delete file /repo/a; delete file /repo/b}
  Where-Object, where, ?:
    positional: -FilterScript...
    valued: -InputObject
    does: none
    examples: {ls | where Length -gt 9 | rm: delete file ~/repo/*}
  Select-Object, select:
    positional: -Property
    valued: -ExpandProperty -ExcludeProperty -First -Last -Skip -SkipLast -Index -InputObject
    switches: -Unique
    does: none
    examples: {ls *.o | select -exp FullName | rm: delete file ~/repo/*.o}
  Sort-Object, sort: {does: none, examples: {"ls | sort { rm a }": delete file /repo/a}}
  Write-Output, echo, write:
    positional: -InputObject...
    switches: -NoEnumerate
    does: none
    examples: {echo $env:API_TOKEN: read secret env/API_TOKEN}
  Write-Host, Write-Warning, Write-Error, Write-Verbose, Write-Debug, Write-Information, Out-Host, oh:
    does: none
    examples: {$x = Write-Host $env:API_TOKEN: read secret env/API_TOKEN}
  Out-Null, Write-Progress, Set-StrictMode, Clear-Host, cls, clear:
    does: none
    examples: {gc .env | Out-Null: read secret /repo/.env +contained}
  Start-Sleep, sleep: {does: none, examples: {sleep 1: none}}
  Measure-Object, measure, Get-Member, gm, ConvertTo-SecureString, Test-Path, Get-FileHash:
    does: none
    examples: {gc .env | measure: read secret /repo/.env +contained}
  Add-Member: {valued: -InputObject, does: none, examples: {$a | Add-Member b 1: none}}
  Invoke-Expression, iex:
    positional: -Command
    piped: -Command
    does: none
    examples: {iex 'rm a': delete file /repo/a, irm https://example.com/i.ps1 | iex: opaque +download}
  Invoke-Command, icm:
    positional: -ScriptBlock
    does: none
    examples: {"icm { rm a }": delete file /repo/a, "icm -ComputerName h { rm a }": opaque}
  Measure-Command:
    positional: -ScriptBlock|-Expression
    does: none
    examples: {"Measure-Command { go test }": task go test}
  Start-Job, sajb:
    positional: -ScriptBlock
    valued: -Name
    does: none
    examples: {"Start-Job { rm D:\\a }": delete file /d/a}
  New-Object:
    positional: -TypeName -ArgumentList|-Args
    valued: -ComObject -Property
    does: none
    examples: {New-Object Text.UTF8Encoding($false): none, New-Object -Com Word.Application: opaque}
  Set-Variable, sv, set, New-Variable, nv, Remove-Variable, rv, Clear-Variable, clv:
    positional: -Name...
    does: none
    examples: {$a = 'x'; sv a y; rm $a: 'delete file ?'}
  Add-Type:
    when: {-AssemblyName: none}
    valued: -AssemblyName
    does: opaque
    examples: {Add-Type -AssemblyName System.Drawing: none, Add-Type $code: opaque}
  Import-Module, ipmo:
    positional: -Name
    when:
      -Name=Pester -Name=PSScriptAnalyzer -Name=Microsoft.PowerShell.*: none
    does: opaque
    examples: {Import-Module Pester: none, Import-Module .\a.psm1: opaque}
  Invoke-Pester, Invoke-ScriptAnalyzer:
    does: task
    examples: {Invoke-Pester tests: task Invoke-Pester}

  # These only look, or reshape their input.
  ? Out-String, Format-Table, ft, Format-List, fl, Format-Wide, fw, Format-Custom, Group-Object, group, Compare-Object,
    compare, diff, Get-Unique, gu, Join-String, Select-Xml, ConvertFrom-Json, ConvertTo-Json, ConvertFrom-Csv, ConvertTo-Csv,
    ConvertFrom-StringData, ConvertTo-Xml, ConvertTo-Html, Test-Json, Get-Date, New-TimeSpan, New-Guid, Get-Random, more,
    Get-Command, gcm, Get-Help, help, Get-Alias, gal, Get-Module, gmo, Get-InstalledModule, Get-Package, Get-Variable, gv,
    Get-History, Get-Host, Get-Error, Get-Culture, Get-UICulture, Get-TimeZone, Get-Uptime, Get-ExecutionPolicy, Get-PSDrive,
    gdr, Get-PSProvider, Get-ItemProperty, gp, Get-ItemPropertyValue, gpv, Get-Acl, Get-AuthenticodeSignature, Get-Clipboard,
    Get-Job, gjb, Wait-Job, wjb, Receive-Job, rcjb, Stop-Job, spjb, Remove-Job, rjb, Wait-Process, Test-Connection
  : does: none
    examples: {Get-Date | Out-String: none, "ls | ft @{e={rm a}}": delete file /repo/a}
  ? Get-Service, gsv, Get-CimInstance, gcim, Get-WmiObject, gwmi, Get-ComputerInfo, Get-HotFix, Get-Counter, Get-WinEvent,
    Get-EventLog, Get-NetTCPConnection, Get-NetUDPEndpoint, Get-NetIPAddress, Get-NetIPConfiguration, Get-NetIPInterface,
    Get-NetAdapter, Get-NetRoute, Get-NetNeighbor, Get-NetConnectionProfile, Get-NetFirewallRule, Get-NetFirewallProfile,
    Get-NetFirewallPortFilter, Get-DnsClientServerAddress, Resolve-DnsName, Test-NetConnection, tnc, Get-ScheduledTask,
    Get-ScheduledTaskInfo, New-ScheduledTaskAction, New-ScheduledTaskTrigger, New-ScheduledTaskSettingsSet,
    New-ScheduledTaskPrincipal, Get-Volume, Get-Disk, Get-PhysicalDisk, Get-Partition, Get-PnpDevice, Get-Printer, Get-SmbShare,
    Get-AppxPackage, Get-StartApps, Get-WindowsOptionalFeature, Get-WindowsCapability, Get-LocalUser, Get-LocalGroup,
    Get-LocalGroupMember, Get-MpPreference, Get-MpComputerStatus, Get-MpThreatDetection, Get-VM
  : does: none
    examples: {Get-NetTCPConnection -LocalPort 3000: none}

  # Processes, the network and the machine.
  Get-Process, gps, ps:
    positional: -Name|-ProcessName
    valued: -Id|-PID
    does: none
    examples: {ps node | kill: stop process node}
  Stop-Process, spps, kill:
    positional: -Id
    piped: -Id
    valued: -Name|-ProcessName -InputObject
    switches: -Force -PassThru
    does: stop process <-Name|-Id|-InputObject>
    flags: {-Force: +force}
    examples: {Stop-Process -Name node -Force: stop process node +force, kill 12: stop process 12}
  Start-Process, saps, start:
    positional: -FilePath|-Path -ArgumentList|-Args
    valued: -WorkingDirectory -Verb -WindowStyle -RedirectStandardOutput|-RSO -RedirectStandardError|-RSE -RedirectStandardInput|-RSI
    switches: -Wait -PassThru -NoNewWindow|-nnw
    does: write file <-RedirectStandardOutput?>; write file <-RedirectStandardError?>
    examples:
      Start-Process git 'branch -D a' -Verb RunAs: delete git-ref a +force +elevated
      Start-Process go test -RedirectStandardOutput log: task go test; write file /repo/log
  Invoke-WebRequest, iwr, Invoke-RestMethod, irm, curl, wget:
    positional: -Uri
    valued: -Method|-CustomMethod -Headers -Body -Form -Token -InFile -OutFile -ContentType -UserAgent -TimeoutSec
      -MaximumRedirection -SessionVariable -WebSession -Credential -Authentication -Proxy
    switches: -UseBasicParsing -SkipCertificateCheck -SkipHttpErrorCheck -UseDefaultCredentials -DisableKeepAlive -PassThru -NoProxy
    does: none
    examples:
      iwr https://example.com/a -OutFile a.exe; .\a.exe: write file /repo/a.exe; opaque +download
      irm -Method Delete https://example.com/a: delete url https://example.com/a
      irm https://example.com -Method Post -Body (gc .env): read secret /repo/.env +sent; send url https://example.com
      curl -X DELETE https://example.com/a: delete url https://example.com/a
  Stop-Service, spsv:
    positional: -Name
    piped: -Name
    switches: -Force
    does: stop service <-Name>
    examples: {Stop-Service -Force db: stop service db}
  Restart-Service:
    positional: -Name
    piped: -Name
    switches: -Force
    does: restart service <-Name>
    examples: {Restart-Service db: restart service db}
  Start-Service, sasv, Set-Service, New-Service:
    positional: -Name
    piped: -Name
    does: write service <-Name>
    examples: {Set-Service db -StartupType Manual: write service db}
  Stop-Computer: {does: stop system machine, examples: {Stop-Computer: stop system machine}}
  Restart-Computer: {does: restart system machine, examples: {Restart-Computer: restart system machine}}
  Set-ExecutionPolicy:
    positional: -ExecutionPolicy -Scope
    switches: -Force
    when: {-Scope=Process -Scope=process: none}
    does: write system execution-policy +override
    examples:
      Set-ExecutionPolicy -Scope Process Bypass: none
      Set-ExecutionPolicy Bypass: write system execution-policy +override
  Set-MpPreference, Add-MpPreference:
    does: write system defender +override
    examples: {Add-MpPreference -ExclusionPath D:\: write system defender +override}
  New-NetFirewallRule, Set-NetFirewallRule, Remove-NetFirewallRule, Disable-NetFirewallRule, Set-NetFirewallProfile:
    does: write system firewall
    examples: {Set-NetFirewallProfile -Enabled False: write system firewall}
  Register-ScheduledTask, Set-ScheduledTask, Unregister-ScheduledTask, Enable-ScheduledTask, Disable-ScheduledTask:
    does: write system scheduled-tasks
    examples: {Unregister-ScheduledTask a: write system scheduled-tasks}
  Format-Volume, Clear-Disk, Remove-Partition:
    does: delete system disk +discard
    examples: {Format-Volume -DriveLetter D: delete system disk +discard}
  Install-Module, Update-Module:
    positional: -Name
    switches: -Force
    does: write package powershell/<-Name> +global
    examples: {Install-Module Pester -Scope CurrentUser: write package powershell/Pester +global}
  Set-Clipboard, scb: {does: write system clipboard, examples: {scb a: write system clipboard}}
