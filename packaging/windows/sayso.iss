; Untested: it has not run on Windows. `bundle.py --pack` compiles it with Inno Setup 6.3 or later.
[Setup]
AppId=Sayso
AppName=Sayso
AppVersion={#Version}
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
DefaultDirName={autopf}\Sayso
DisableProgramGroupPage=yes
LicenseFile={#Bundle}\licences\LICENSE
PrivilegesRequired=lowest
SetupIconFile={#Bundle}\sayso.ico
UninstallDisplayIcon={app}\sayso.ico

[InstallDelete]
; An older version's libraries must not stay among the new ones.
Type: filesandordirs; Name: "{app}\python"

[Files]
Source: "{#Bundle}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Sayso"; Filename: "{app}\python\pythonw.exe"; Parameters: "-I -m sayso_desktop.cli"; IconFilename: "{app}\sayso.ico"
