from tablectl.cli.main import main

main()
