from sayso_desktop.cli import main

main()
