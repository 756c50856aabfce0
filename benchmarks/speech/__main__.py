from benchmarks.speech.errors import main

main()
