module example.com/othello

go 1.26.0

require github.com/plybench/plybench v0.0.0

replace github.com/plybench/plybench => ../..
