"""`python cli.py ...` is `pretrans ...`."""

from pretrans.commands import main

if __name__ == "__main__":
    main()
