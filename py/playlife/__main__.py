import sys

from playlife.cli import main

sys.exit(main())
