from benchmarks.cleanup.errors import main

main()
