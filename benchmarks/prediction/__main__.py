from benchmarks.prediction.savings import main

main()
