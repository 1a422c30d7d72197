import sys

from headrace_gui.app import main

if __name__ == "__main__":
    sys.exit(main())
