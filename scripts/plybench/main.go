// Plybench measures game-tree searches: how nodes, time and memory grow with depth
// and board size, and how deep a search can go within a time budget.
//
// Run "plybench help" for the commands.
package main

import "github.com/plybench/plybench/scripts/cli"

func main() { cli.Main() }
