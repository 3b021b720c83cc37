from poj.cli import main

main()
