@"%~dp0python\python.exe" -I -m sayso_desktop.cli %*
