"""`python -m app.cli`, for where the `stratl` command is not on the PATH."""

from app.cli.main import main

if __name__ == "__main__":
    main()
