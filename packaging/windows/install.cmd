@echo off
rem Makes Battlemap open this user's .battle files. Run it again after moving the folder.
reg add HKCU\Software\Classes\.battle /ve /d Battlemap.Battle /f
reg add HKCU\Software\Classes\Battlemap.Battle /ve /d "Battlemap battle" /f
reg add HKCU\Software\Classes\Battlemap.Battle\DefaultIcon /ve /d "\"%~dp0battlemap-window.exe\",0" /f
reg add HKCU\Software\Classes\Battlemap.Battle\shell\open\command /ve /d "\"%~dp0battlemap-window.exe\" \"%%1\"" /f
