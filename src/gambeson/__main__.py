import sys

from gambeson.cli.main import main

sys.exit(main())
