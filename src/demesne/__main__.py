from demesne.cli import main

main()
