version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, exhaustive, gocritic, misspell, nolintlint, revive, unconvert, unparam, usetesting]
  settings:
    # Imports go down this list only, and folders between the same arrows never import each other:
    # cli -> study -> measure, render -> arena -> analyse, programs -> results -> sys
    depguard:
      rules:
        core:
          files: ["**/core/**", "!$test"]
          deny:
            - {pkg: github.com/plybench/plybench/bench, desc: core lies below bench}
            - {pkg: github.com/plybench/plybench/scripts, desc: core lies below scripts}
            - {pkg: os, desc: core does no I/O}
        bench:
          files: ["**/bench/**"]
          deny:
            - {pkg: github.com/plybench/plybench/scripts, desc: bench lies below scripts}
        no-game-by-name:
          files: ["**/scripts/cli/**", "**/scripts/internal/**", "!**/testdata/**"]
          deny:
            - {pkg: github.com/plybench/plybench/core/konane, desc: ask the catalog}
            - {pkg: github.com/plybench/plybench/core/fanorona, desc: ask the catalog}
            - {pkg: github.com/plybench/plybench/core/connect4, desc: ask the catalog}
        study:
          files: ["**/scripts/internal/study/**"]
          deny:
            - {pkg: github.com/plybench/plybench/scripts/cli, desc: a higher layer}
        measure:
          files: ["**/scripts/internal/measure/**"]
          deny:
            - {pkg: github.com/plybench/plybench/scripts/cli, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/study, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/render, desc: the same layer}
        render:
          files: ["**/scripts/internal/render/**"]
          deny:
            - {pkg: github.com/plybench/plybench/scripts/cli, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/study, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/measure, desc: the same layer}
        arena:
          files: ["**/scripts/internal/arena/**"]
          deny:
            - {pkg: github.com/plybench/plybench/scripts/cli, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/study, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/measure, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/render, desc: a higher layer}
        analyse:
          files: ["**/scripts/internal/analyse/**"]
          deny:
            - {pkg: github.com/plybench/plybench/scripts/cli, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/study, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/measure, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/render, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/arena, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/programs, desc: the same layer}
            - {pkg: os, desc: analyse does no I/O}
        programs:
          files: ["**/scripts/internal/programs/**"]
          deny:
            - {pkg: github.com/plybench/plybench/scripts/cli, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/study, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/measure, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/render, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/arena, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/analyse, desc: the same layer}
        results:
          files: ["**/scripts/internal/results/**"]
          deny:
            - {pkg: github.com/plybench/plybench/scripts/cli, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/study, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/measure, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/render, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/arena, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/analyse, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/programs, desc: a higher layer}
        sys:
          files: ["**/scripts/internal/sys/**"]
          deny:
            - {pkg: github.com/plybench/plybench/scripts/cli, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/study, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/measure, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/render, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/arena, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/analyse, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/programs, desc: a higher layer}
            - {pkg: github.com/plybench/plybench/scripts/internal/results, desc: a higher layer}
    exhaustive:
      default-signifies-exhaustive: true
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: var-naming
        - name: unused-parameter
        - name: redefines-builtin-id
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
