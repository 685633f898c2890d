"""`python -m deoexplore` is the same as `deoexplore`."""

from deoexplore.cli import main

main()
