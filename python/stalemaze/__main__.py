"""`python -m stalemaze`."""

import sys

from .cli import main

sys.exit(main())
