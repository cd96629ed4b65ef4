from fifteen.main import main

main()
