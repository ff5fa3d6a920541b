from gridlift.cli import main

main()
