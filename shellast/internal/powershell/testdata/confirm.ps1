# Each paragraph runs in pwsh, in a folder that has a.txt, b.txt, c.log, [x].txt, sub/d.txt and
# sub/deep/e.log. All its targets must be exact, unless it ends in "# pattern" or "# doubt".

Remove-Item a.txt, b.txt

ri -rec -fo sub

Remove-Item -Path:a.txt -Force:$false -ErrorAction SilentlyContinue

Remove-Item -LiteralPath '[x].txt'

Remove-Item a.txt -WhatIf; Remove-Item b.txt -WhatIf:$false

$WhatIfPreference = $true; Remove-Item a.txt

$p = @{ Path = 'sub'; Recurse = $true }; Remove-Item @p

$p = @{ Path = 'a.txt'; WhatIf = $true }; Remove-Item @p

$names = 'a.txt', 'b.txt'; $names += 'c.log'; $names | Remove-Item

foreach ($n in 'a', 'b') { del "$n.txt" }

'a', 'b' | ForEach-Object { Remove-Item ($_ + '.txt') }

'a', 'b' | Where-Object { $_ -ne 'a' } | % { Remove-Item "${_}.txt" }

1..3 | % { Set-Content "n$_" $_ }

$d = 'sub'; Remove-Item $d\d.txt

$d = 'sub'; Remove-Item (Join-Path $d deep e.log)

$h = @{ f = 'a.txt' }; Remove-Item $h.f; Remove-Item "$($h['f'].Replace('a', 'b'))"

$l = @('a.txt', 'b.txt'); Remove-Item $l[1]

$env:NAME = 'a'; Remove-Item "$env:NAME.txt"

Set-Location sub; Remove-Item d.txt; cd ..; Remove-Item a.txt

Push-Location sub/deep; Remove-Item e.log; Pop-Location; Remove-Item c.log

Remove-Item "$PWD/a.txt"; Remove-Item (Resolve-Path b.txt).Path

Remove-Item (Split-Path sub/deep/e.log) -Recurse

if ($false) { Remove-Item a.txt } elseif (1 -eq 2) { Remove-Item b.txt }
else { Remove-Item c.log }

$dry = $true; if (-not $dry) { Remove-Item a.txt }

try { Remove-Item a.txt } finally { Remove-Item b.txt }

function Drop($name, [switch]$Keep) { if ($Keep) { return }; Remove-Item $name }
Drop a.txt -Keep; Drop -n b.txt

$f = 'a.txt'; function Other { $f = 'b.txt' }; Other; Remove-Item $f

$f = 'a.txt'; . { $f = 'b.txt' }; Remove-Item $f

& { param($f = 'a.txt') Remove-Item $f }

$c = 'Remove-Item'; & $c a.txt

Invoke-Expression 'Remove-Item a.txt'

foreach ($f in 'a.txt', 'b.txt') { Remove-Item $f; break }

Remove-Item `
  a.txt # b.txt
<# Remove-Item c.log #>

Remove-Item –Path ‘a.txt’

'Remove-Item a.txt'; "Remove-Item `$(b.txt)"; Write-Output Remove-Item c.log

Set-Content n 'it''s', "a`t""b"""; Add-Content n more

$x = 'v'
@"
one $x "two"
 `$x $($x + 1)
"@ | Set-Content n

@'
$x 'a'
'@ > n; 'b' >> n

'a' | Out-File n -NoNewline; 'b' | Tee-Object m | Out-Null

Write-Output a>n; 'x' > $null

Get-Content a.txt | Set-Content n; Set-Content m (Get-Content -Raw b.txt) -NoNewline

Set-Content list b.txt, c.log; Get-Content list | Remove-Item

New-Item n; New-Item -Path sub -Name m -Value x; New-Item -Force a.txt; ni -ItemType Directory dir

Clear-Content a.txt

Copy-Item a.txt n; Copy-Item a.txt, b.txt sub

Move-Item a.txt sub/; Move-Item -Destination n b.txt

Rename-Item sub/d.txt n

[IO.File]::WriteAllText('n', 'x'); [System.IO.File]::AppendAllText('n', 'y'); [IO.File]::Delete('a.txt')

[IO.File]::Copy('a.txt', 'n'); [IO.File]::Move('b.txt', 'm'); [IO.Directory]::Delete('sub', $true)

cd sub; [IO.File]::WriteAllLines('n', @('a', 'b'))

(Get-Item a.txt).Delete(); Get-Item b.txt | % Delete

Set-Content sub/s.ps1 'param($f) Remove-Item "$PSScriptRoot/$f"'; ./sub/s.ps1 -f d.txt

rm -rf sub

Remove-Item *.txt # pattern

Remove-Item '[ab].txt' # pattern

Remove-Item * -Include *.log # pattern

Remove-Item sub -Recurse -Include *.log # pattern

Remove-Item * -Exclude a.txt, sub # pattern

Get-ChildItem -Recurse -Filter *.log | Remove-Item # pattern

Get-ChildItem *.log -Recurse | % { $_.Delete() } # pattern

Get-ChildItem a.txt | Remove-Item # pattern

foreach ($f in Get-ChildItem sub -File) { Remove-Item $f.FullName } # pattern

Get-ChildItem sub *.txt | Rename-Item -NewName { $_.Name + '.bak' } # pattern

Copy-Item *.txt sub # pattern

$f = 'a.txt'; if (Test-Path b.txt) { $f = 'b.txt' }; Remove-Item $f # doubt

$f = 'a.txt'; try { Get-Item none -ea Stop; $f = 'b.txt' } catch {}; Remove-Item $f # doubt

$f = 'a.txt'; function Other { $script:f = 'b.txt' }; Other; Remove-Item $f # doubt

$p = @{ Path = 'a.txt' }; $q = $p; $q.Path = 'b.txt'; Remove-Item @p # doubt

$l = @('a.txt'); $l[0] = 'b.txt'; Remove-Item $l # doubt

$f = 'a.txt'; 'b.txt' | Tee-Object -Variable f; Remove-Item $f # doubt

for ($i = 0; $i -lt 2; $i++) { New-Item "n$i" } # doubt

Remove-Item ('b.txt', 'a.txt' | Sort-Object)[0] # doubt

Remove-Item a.txt b.txt # doubt

if (Test-Path a.txt) { return }; Remove-Item b.txt # doubt

if (Test-Path sub) { cd sub }; Remove-Item d.txt # doubt

switch ('x') { 'x' { Remove-Item a.txt } default { Remove-Item b.txt } } # doubt
