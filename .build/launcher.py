"""Where the standalone build starts."""

import sys

if sys.argv[1:2] == ["-c"]:
    # A worker is started as `sys.executable -c PROGRAM`, and here sys.executable is this program.
    program = sys.argv[2]
    del sys.argv[1:3]
    exec(program, {})
else:
    from dicemech.game.cli.main import main

    main()
