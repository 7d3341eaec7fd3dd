from righto.cli import main

main()
